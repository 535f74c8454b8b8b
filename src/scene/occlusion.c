#include "scene/occlusion.h"

#include "mesh/query.h"

bool mk_item_needs_exact_test(const MkDrawItem *item) {
    bool needs_exact_test = item->bend || item->facing == MK_FACING_UPRIGHT;
    for (size_t i = 0; i < mk_item_submesh_count(item); i++) {
        const MkSubmesh submesh = mk_item_submesh(item, i);
        needs_exact_test |= mk_material_is_see_through(&submesh.material);
    }
    return needs_exact_test;
}

static int texel_index(float coordinate, int count, bool clamps) {
    const float fraction = clamps ? glm_clamp_zo(coordinate) : coordinate - floorf(coordinate);
    return (int)fminf(fraction * (float)count, (float)(count - 1));
}

static float alpha_of(const MkMap *map, vec2s uv) {
    if (!map->texture)
        return 1;
    const MkImage *image = &map->texture->image;
    const vec2s at = glms_vec2_add(glms_vec2_mul(uv, map->repeat), map->offset);
    const MkColor texel =
        mk_image_color(image, texel_index(at.x, image->width, map->wraps[0] == MK_WRAP_CLAMP),
                       texel_index(1 - at.y, image->height, map->wraps[1] == MK_WRAP_CLAMP));
    return (float)texel.a / 255;
}

/* Follows the alpha test in shaders/shade.glsl, but samples the nearest texel. */
static bool is_hole(const MkFinish *finish, vec2s uv) {
    return finish->opacity * alpha_of(&finish->maps[MK_MAP_COLOR], uv) *
               alpha_of(&finish->maps[MK_MAP_OPACITY], uv) <
           mk_finish_least_opacity(finish);
}

/* The segment runs from `from` to `from + span`, in eye space. */
static bool submesh_blocks(const MkMesh *mesh, const MkSubmesh *submesh,
                           const MkPlacement *placement, vec3s from, vec3s span) {
    for (const uint32_t *index = mesh->indices + submesh->first;
         index < mesh->indices + submesh->first + submesh->count; index += 3) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] =
                mk_transform_point(&placement->model_view, mesh->vertices[index[i]].position);
            corners[i] = glms_vec3_add(corners[i], mk_bend_offset(&placement->bend, corners[i]));
        }
        vec3s weights;
        if (!mk_triangle_crossing(corners, from, span, &weights))
            continue;
        vec2s uv = glms_vec2_zero();
        for (int i = 0; i < 3; i++)
            uv = glms_vec2_add(uv, glms_vec2_scale(mesh->vertices[index[i]].uv, weights.raw[i]));
        if (!submesh->material.finish || !is_hole(submesh->material.finish, uv))
            return true;
    }
    return false;
}

bool mk_item_blocks(const MkViewpoint *viewpoint, const MkDrawItem *item, vec3s from, vec3s to) {
    const MkPlacement placement = mk_viewpoint_place(viewpoint, item);
    const vec3s start = mk_transform_point(&viewpoint->view, from);
    const vec3s span = mk_transform_vector(&viewpoint->view, glms_vec3_sub(to, from));
    for (size_t i = 0; !mk_rect_is_empty(placement.bounds) && i < mk_item_submesh_count(item);
         i++) {
        const MkSubmesh submesh = mk_item_submesh(item, i);
        if (submesh_blocks(item->mesh, &submesh, &placement, start, span))
            return true;
    }
    return false;
}
