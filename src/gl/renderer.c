#include "gl/renderer.h"

#include "gl/batches.h"
#include "gl/target.h"
#include "scene/depth_order.h"

#include <stdlib.h>

enum {
    LARGEST_VIEWPORT = 4096, /* bounds the memory of a huge picture, whatever GL would allow */
    SMALLEST_CROWD = 1000,   /* items */
};

/* An item that has something to blend, and waits until all that is solid has been drawn. */
typedef struct Deferred {
    float z;
    const MkDrawItem *item;
} Deferred;

struct MkRenderer {
    const MkGl *gl;
    int limit;
    MkTarget targets[MK_PASS_COUNT]; /* apart, so that picks and pictures need not resize one */
    MkBatches batches;
    MkBuffer order, triangles, deferred;
    bool has_blended;
};

/* Which of an item's materials to draw. */
typedef enum Layer { LAYER_ALL, LAYER_SOLID, LAYER_BLENDED } Layer;

MkRenderer *mk_renderer_create(const MkGl *gl, MkDiag *diag) {
    MkRenderer *renderer = mk_alloc(1, sizeof *renderer, diag);
    if (!renderer)
        return NULL;
    renderer->gl = renderer->batches.gl = gl;
    const int limit = mk_target_limit(gl);
    renderer->limit = limit < LARGEST_VIEWPORT ? limit : LARGEST_VIEWPORT;
    return renderer;
}

void mk_renderer_free(MkRenderer *renderer) {
    if (!renderer)
        return;
    for (size_t i = 0; i < MK_COUNT(renderer->targets); i++)
        mk_target_free(&renderer->targets[i], renderer->gl);
    mk_batches_free(&renderer->batches);
    mk_buffer_free(&renderer->deferred);
    mk_buffer_free(&renderer->order);
    mk_buffer_free(&renderer->triangles);
    free(renderer);
}

int mk_renderer_limit(const MkRenderer *renderer) {
    return renderer->limit;
}

bool mk_renderer_has_blended(const MkRenderer *renderer) {
    return renderer->has_blended;
}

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
                            const MkMeshRun *run, MkPass pass) {
    const bool is_cast = placement->technique != MK_DRAW_TRIANGLES;
    const bool is_see_through = mk_material_is_see_through(&run->material);
    const MkFinish *finish = pass == MK_PASS_COLOR || is_see_through ? run->material.finish : NULL;
    MkDrawState state = {.shape = is_cast ? (MkShape){0}
                                          : (MkShape){item->mesh, run->first, run->count, NULL},
                         .technique = placement->technique,
                         .cull = placement->cull,
                         .extras = item->bend ? MK_WITH_SWAY : 0,
                         .mirrors = !is_cast && placement->distortion.mirrors};
    if (finish) {
        const bool only_glows =
            item->glow == 0 &&
            glms_vec3_norm2(run->material.kd) + glms_vec3_norm2(run->material.ks) == 0 &&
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
static bool add_in_order(MkRenderer *renderer, MkDrawState state, const MkInstance *instance,
                         const MkMeshRun *run, const MkPlacement *placement, MkDiag *diag) {
    state.shape.reordered = mk_order_triangles(
        state.shape.mesh, run, &placement->model_view,
        renderer->batches.viewpoint->frame->camera.projection, &renderer->triangles);
    return state.shape.reordered ? mk_batches_add(&renderer->batches, &state, instance, diag) &&
                                       mk_batches_flush(&renderer->batches, diag)
                                 : mk_fail_memory(diag);
}

static bool add_run(MkRenderer *renderer, const MkDrawItem *item, const MkPlacement *placement,
                    const MkMeshRun *run, bool shows_inside, MkDiag *diag) {
    const MkStyle *style = &renderer->batches.viewpoint->frame->style;
    const MkInstance instance = instance_of(item, placement, &run->material, style);
    MkDrawState state = state_of(item, placement, run, style->pass);
    if (style->pass == MK_PASS_COLOR && renderer->batches.viewpoint->frame->list->light_count > 0 &&
        glms_vec3_norm2(glms_vec3(instance.specular)) == 0)
        state.extras |= MK_MATTE;
    if (shows_inside)
        state.cull = MK_CULL_NONE;
    if ((state.extras & MK_BLENDS) && style->pass == MK_PASS_COLOR && !item->mesh->is_convex)
        return add_in_order(renderer, state, &instance, run, placement, diag);
    if (shows_inside) { /* that first, which puts a convex part's faces in order */
        state.cull = MK_CULL_FRONT;
        if (!mk_batches_add(&renderer->batches, &state, &instance, diag))
            return false;
        state.cull = MK_CULL_BACK;
    }
    return mk_batches_add(&renderer->batches, &state, &instance, diag);
}

static bool run_blends(const MkMeshRun *run) {
    return run->material.finish && run->material.finish->blends;
}

static bool add_item(MkRenderer *renderer, const MkDrawItem *item, const MkPlacement *placement,
                     Layer layer, MkDiag *diag) {
    const bool hides_inside =
        item->mesh->is_closed && renderer->batches.viewpoint->frame->style.cull == MK_CULL_NONE;
    bool shows_inside = false;
    bool blends = false;
    for (size_t i = 0; i < mk_item_run_count(item); i++) {
        const MkMeshRun run = mk_item_run(item, i);
        shows_inside |= hides_inside && mk_material_is_see_through(&run.material);
        blends |= run_blends(&run);
    }
    renderer->has_blended |= blends;
    if (blends && layer == LAYER_SOLID) {
        const vec3s middle =
            mk_transform_point(&placement->model_view, mk_box_centre(item->mesh->bounds));
        mk_buffer_add(&renderer->deferred, &(Deferred){middle.z, item}, sizeof(Deferred));
    }
    for (size_t i = 0; i < mk_item_run_count(item); i++) {
        const MkMeshRun run = mk_item_run(item, i);
        if ((layer == LAYER_ALL || (layer == LAYER_BLENDED) == run_blends(&run)) &&
            !add_run(renderer, item, placement, &run, shows_inside, diag))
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
static bool draw_deferred(MkRenderer *renderer, MkDiag *diag) {
    Deferred *deferred = MK_ITEMS(renderer->deferred, Deferred);
    const size_t count = MK_LENGTH(renderer->deferred, Deferred);
    bool ok = mk_buffer_check(&renderer->deferred, diag);
    if (ok && count > 0)
        qsort(deferred, count, sizeof *deferred, compare_deferred);
    renderer->batches.order = MK_ORDER_STRICT;
    for (size_t i = 0; ok && i < count; i++) {
        const MkPlacement placement =
            mk_viewpoint_place(renderer->batches.viewpoint, deferred[i].item);
        ok = add_item(renderer, deferred[i].item, &placement, LAYER_BLENDED, diag);
    }
    return ok && mk_batches_flush(&renderer->batches, diag);
}

/* Stretches clip space so that the viewport's share of the picture fills it. */
static mat4s crop(MkSize size, MkRect viewport) {
    mat4s matrix = mk_scaling(mk_vec3((float)size.width / (float)viewport.width,
                                      (float)size.height / (float)viewport.height, 1));
    matrix.raw[3][0] =
        (float)(size.width - 2 * viewport.x - viewport.width) / (float)viewport.width;
    matrix.raw[3][1] =
        (float)(2 * viewport.y + viewport.height - size.height) / (float)viewport.height;
    return matrix;
}

/* The wanted samples, counted from the bottom left as GL does. */
static MkRect sample_area(MkTile tile, int aa) {
    const int below = tile.viewport.y + tile.viewport.height - tile.wanted.y - tile.wanted.height;
    return (MkRect){(tile.wanted.x - tile.viewport.x) * aa, below * aa, tile.wanted.width * aa,
                    tile.wanted.height * aa};
}

static void prepare(const MkGl *gl, const MkStyle *style, MkSize samples, MkRect area) {
    const MkColor background = style->background;
    gl->Viewport(0, 0, samples.width, samples.height);
    gl->Scissor(area.x, area.y, area.width, area.height);
    gl->Disable(GL_DITHER);
    gl->DepthMask(GL_TRUE);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    /* Software drivers clear a whole buffer far faster than a part, unless the part is tiny. */
    mk_gl_set(gl, GL_SCISSOR_TEST, area.width * area.height < samples.width * samples.height / 64);
    gl->ClearColor((float)background.r / 255, (float)background.g / 255, (float)background.b / 255,
                   (float)background.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    mk_gl_set(gl, GL_DEPTH_TEST, !style->no_zbuffer);
    if (style->wireframe) {
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl->LineWidth((float)style->aa);
    }
}

static bool fail_in_driver(GLenum error, MkDiag *diag) {
    if (error == GL_OUT_OF_MEMORY)
        return mk_fail_memory(diag);
    return mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                           "the driver failed to draw (GL error 0x%X)" MK_CURE
                           "try a smaller --size or --aa, or another --backend",
                           error);
}

bool mk_renderer_submit(MkRenderer *renderer, const MkFrame *frame, MkTile tile, MkDiag *diag) {
    const MkStyle *style = &frame->style;
    const MkSize samples = {tile.viewport.width * style->aa, tile.viewport.height * style->aa};
    if (!mk_target_bind(&renderer->targets[style->pass], renderer->gl, samples,
                        style->pass == MK_PASS_DEPTH ? GL_R32F : GL_RGBA8))
        return fail_in_driver(renderer->gl->GetError(), diag);
    prepare(renderer->gl, style, samples, sample_area(tile, style->aa));

    const MkViewpoint viewpoint = mk_viewpoint(frame);
    const bool sorts = style->pass == MK_PASS_COLOR && !style->no_zbuffer;
    mk_batches_begin(&renderer->batches, &viewpoint,
                     glms_mat4_mul(crop(frame->size, tile.viewport), viewpoint.projection));
    const bool is_crowd = frame->list->count >= SMALLEST_CROWD && !style->no_zbuffer;
    renderer->batches.order = is_crowd ? MK_ORDER_ANY : MK_ORDER_OF_MESHES;
    renderer->has_blended = false;
    mk_buffer_truncate(&renderer->deferred, 0);
    size_t count = frame->list->count;
    const uint32_t *order =
        is_crowd ? mk_order_near_to_far(&viewpoint, &renderer->order, &count) : NULL;
    if (is_crowd && !order)
        return mk_fail_memory(diag);
    for (size_t i = 0; i < count; i++) {
        const MkDrawItem *item = &frame->list->items[order ? order[i] : i];
        const MkPlacement placement = mk_viewpoint_place(&viewpoint, item);
        if (!mk_rect_is_empty(mk_rect_intersect(placement.bounds, tile.wanted)) &&
            !add_item(renderer, item, &placement, sorts ? LAYER_SOLID : LAYER_ALL, diag))
            return false;
    }
    return mk_batches_flush(&renderer->batches, diag) && draw_deferred(renderer, diag);
}

bool mk_renderer_read(MkRenderer *renderer, const MkFrame *frame, MkTile tile, uint8_t *samples,
                      MkDiag *diag) {
    const MkRect area = sample_area(tile, frame->style.aa);
    const bool depth = frame->style.pass == MK_PASS_DEPTH;
    renderer->gl->ReadPixels(area.x, area.y, area.width, area.height, depth ? GL_RED : GL_RGBA,
                             depth ? GL_FLOAT : GL_UNSIGNED_BYTE, samples);
    const GLenum error = renderer->gl->GetError();
    return error == GL_NO_ERROR || fail_in_driver(error, diag);
}
