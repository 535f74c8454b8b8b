#include "gl/item_queue.h"

#include "scene/depth_order.h"

#include <stdlib.h>

enum { SMALLEST_CROWD = 1000 }; /* items */

/* An item that has something to blend, and waits until all that is solid has been drawn. */
typedef struct MkDeferredItem {
    float z;
    const MkDrawItem *item;
} Deferred;

/* Which of an item's materials to draw. */
typedef enum Layer { LAYER_ALL, LAYER_SOLID, LAYER_BLENDED } Layer;

static MkInstance instance_of(const MkDrawItem *item, const MkPlacement *placement,
                              const MkMaterial *material, const MkStyle *style) {
    const mat4s rows = glms_mat4_transpose(placement->model_view);
    const MkFinish finish = material->finish ? *material->finish : MK_PLAIN_FINISH;
    const bool is_highlighted = item->glow > 0;
    const MkMaterial *colors = is_highlighted ? &item->material : material;
    const float spare[] = {placement->distortion.thickness, finish.repeat.x, finish.repeat.y};
    MkInstance instance = {
        .diffuse = glms_vec4(colors->kd, item->glow),
        .specular =
            glms_vec4(style->no_specular ? glms_vec3_zero() : colors->ks, colors->shininess),
        .finish = glms_vec4(is_highlighted ? glms_vec3_zero() : finish.emission, finish.opacity),
        .push = glms_vec4(placement->bend.push, 0),
        .up = glms_vec4(placement->bend.up, placement->bend.base),
    };
    for (int i = 0; i < 3; i++) {
        instance.model_view_rows[i] = rows.col[i];
        instance.normal_columns[i] = glms_vec4(placement->distortion.normals[i], spare[i]);
        if (style->pass == MK_PASS_ID)
            instance.diffuse.raw[i] = (float)(item->id >> (16 - 8 * i) & 0xFF) / 255;
    }
    return instance;
}

/* Outside the colour pass, only holes matter. */
static MkDrawState state_of(const MkDrawItem *item, const MkPlacement *placement,
                            const MkSubmesh *submesh, MkPass pass) {
    const bool is_cast = placement->technique != MK_DRAW_TRIANGLES;
    const bool is_see_through = mk_material_is_see_through(&submesh->material);
    const MkFinish *finish =
        pass == MK_PASS_COLOR || is_see_through ? submesh->material.finish : NULL;
    MkDrawState state = {.shape = is_cast
                                      ? (MkShape){0}
                                      : (MkShape){item->mesh, submesh->first, submesh->count, NULL},
                         .technique = placement->technique,
                         .cull = placement->cull,
                         .extras = item->bend ? MK_WITH_SWAY : 0,
                         .mirrors = !is_cast && placement->distortion.mirrors};
    if (finish) {
        const bool only_glows =
            item->glow == 0 &&
            glms_vec3_norm2(submesh->material.kd) + glms_vec3_norm2(submesh->material.ks) == 0 &&
            glms_vec3_max(finish->emission) > 0;
        state.extras |= only_glows ? MK_UNLIT : 0;
        state.sampler.texture = finish->texture;
        for (int i = 0; i < 2; i++)
            state.sampler.clamps[i] = item->mesh->uv_ends[i] && finish->repeat.raw[i] == 1;
        state.extras |= MK_WITH_FINISH | (finish->texture ? MK_WITH_TEXTURE : 0) |
                        (is_see_through ? MK_SEE_THROUGH : 0) | (finish->blends ? MK_BLENDS : 0);
    }
    return state;
}

/* Drawn at once, because the next takes the same room. */
static bool add_in_order(MkItemQueue *queue, MkDrawState state, const MkInstance *instance,
                         const MkSubmesh *submesh, const MkPlacement *placement, MkDiag *diag) {
    state.shape.reordered =
        mk_order_triangles(&queue->sorter, state.shape.mesh, submesh, &placement->model_view,
                           queue->batches.viewpoint->frame->camera.projection);
    return state.shape.reordered ? mk_batches_add(&queue->batches, &state, instance, diag) &&
                                       mk_batches_flush(&queue->batches, diag)
                                 : mk_fail_memory(diag);
}

static bool add_submesh(MkItemQueue *queue, const MkDrawItem *item, const MkPlacement *placement,
                        const MkSubmesh *submesh, bool shows_inside, MkDiag *diag) {
    const MkStyle *style = &queue->batches.viewpoint->frame->style;
    const MkInstance instance = instance_of(item, placement, &submesh->material, style);
    MkDrawState state = state_of(item, placement, submesh, style->pass);
    if (style->pass == MK_PASS_COLOR && queue->batches.viewpoint->frame->list->light_count > 0 &&
        glms_vec3_norm2(glms_vec3(instance.specular)) == 0)
        state.extras |= MK_MATTE;
    if (shows_inside)
        state.cull = MK_CULL_NONE;
    if ((state.extras & MK_BLENDS) && style->pass == MK_PASS_COLOR && !item->mesh->is_convex)
        return add_in_order(queue, state, &instance, submesh, placement, diag);
    if (shows_inside) { /* that first, which puts a convex part's faces in order */
        state.cull = MK_CULL_FRONT;
        if (!mk_batches_add(&queue->batches, &state, &instance, diag))
            return false;
        state.cull = MK_CULL_BACK;
    }
    return mk_batches_add(&queue->batches, &state, &instance, diag);
}

static bool submesh_blends(const MkSubmesh *submesh) {
    return submesh->material.finish && submesh->material.finish->blends;
}

static bool add_item(MkItemQueue *queue, const MkDrawItem *item, const MkPlacement *placement,
                     Layer layer, MkDiag *diag) {
    const bool hides_inside =
        item->mesh->is_closed && queue->batches.viewpoint->frame->style.cull == MK_CULL_NONE;
    bool shows_inside = false;
    bool blends = false;
    for (size_t i = 0; i < mk_item_submesh_count(item); i++) {
        const MkSubmesh submesh = mk_item_submesh(item, i);
        shows_inside |= hides_inside && mk_material_is_see_through(&submesh.material);
        blends |= submesh_blends(&submesh);
    }
    queue->has_blended |= blends;
    if (blends && layer == LAYER_SOLID) {
        const vec3s middle =
            mk_transform_point(&placement->model_view, mk_box_centre(item->mesh->bounds));
        mk_array_push(&queue->deferred, (Deferred){middle.z, item});
    }
    for (size_t i = 0; i < mk_item_submesh_count(item); i++) {
        const MkSubmesh submesh = mk_item_submesh(item, i);
        if ((layer == LAYER_ALL || (layer == LAYER_BLENDED) == submesh_blends(&submesh)) &&
            !add_submesh(queue, item, placement, &submesh, shows_inside, diag))
            return false;
    }
    return true;
}

static int compare_deferred(const void *left, const void *right) {
    const Deferred *a = left;
    const Deferred *b = right;
    return a->z != b->z ? (a->z < b->z ? -1 : 1) : (a->item > b->item) - (a->item < b->item);
}

/* From back to front, by their middles. */
static bool draw_deferred(MkItemQueue *queue, MkDiag *diag) {
    Deferred *deferred = queue->deferred.items;
    const size_t count = queue->deferred.count;
    bool ok = mk_array_check(&queue->deferred, diag);
    if (ok && count > 0)
        qsort(deferred, count, sizeof *deferred, compare_deferred);
    queue->batches.order = MK_ORDER_STRICT;
    for (size_t i = 0; ok && i < count; i++) {
        const MkPlacement placement =
            mk_viewpoint_place(queue->batches.viewpoint, deferred[i].item);
        ok = add_item(queue, deferred[i].item, &placement, LAYER_BLENDED, diag);
    }
    return ok && mk_batches_flush(&queue->batches, diag);
}

bool mk_item_queue_draw(MkItemQueue *queue, const MkViewpoint *viewpoint, mat4s projection,
                        MkRect wanted, MkDiag *diag) {
    const MkFrame *frame = viewpoint->frame;
    const MkStyle *style = &frame->style;
    const bool sorts = style->pass == MK_PASS_COLOR && !style->no_zbuffer;
    mk_batches_begin(&queue->batches, viewpoint, projection);
    const bool is_crowd = frame->list->count >= SMALLEST_CROWD && !style->no_zbuffer;
    queue->batches.order = is_crowd ? MK_ORDER_ANY : MK_ORDER_OF_MESHES;
    queue->has_blended = false;
    queue->deferred.count = 0;
    size_t count = frame->list->count;
    const uint32_t *order =
        is_crowd ? mk_order_near_to_far(&queue->sorter, viewpoint, &count) : NULL;
    if (is_crowd && !order)
        return mk_fail_memory(diag);
    for (size_t i = 0; i < count; i++) {
        const MkDrawItem *item = &frame->list->items[order ? order[i] : i];
        const MkPlacement placement = mk_viewpoint_place(viewpoint, item);
        if (!mk_rect_is_empty(mk_rect_intersect(placement.bounds, wanted)) &&
            !add_item(queue, item, &placement, sorts ? LAYER_SOLID : LAYER_ALL, diag))
            return false;
    }
    return mk_batches_flush(&queue->batches, diag) && draw_deferred(queue, diag);
}

void mk_item_queue_free(MkItemQueue *queue) {
    mk_batches_free(&queue->batches);
    mk_array_free(&queue->deferred);
    mk_depth_sorter_free(&queue->sorter);
}
