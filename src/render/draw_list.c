#include "render/draw_list.h"

#include "mesh/primitives.h"
#include "mesh/reach.h"

vec3s mk_item_wind_offset(const MkDrawItem *item) {
    if (!item->bend)
        return glms_vec3_zero();
    const float top = mk_placed_reach(item->mesh, &item->model, item->bend->up, false);
    return mk_bend_offset(item->bend, glms_vec3_scale(item->bend->up, top));
}

void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color) {
    const vec3s along = glms_vec3_sub(to, from);
    if (glms_vec3_norm2(along) == 0)
        return;
    /* The real width is chosen when the line is placed. Until then it only has to be nonzero. */
    mat4s model =
        mk_mat4_mul(mk_translation(mk_along(from, along, 0.5F)), mk_scaling(glms_vec3_zero()));
    model.col[0] = glms_vec4(along, 0);
    model.col[1] =
        glms_vec4(glms_vec3_scale(glms_vec3_cross(along, mk_vec3(0.31F, 0.57F, 0.76F)), 1e-3F), 0);
    list->items[list->count++] =
        (MkDrawItem){.model = model,
                     .mesh = &mk_unit_square,
                     .material.kd = glms_vec3_divs(mk_vec3(color.r, color.g, color.b), 255),
                     .glow = 1,
                     .facing = MK_FACING_LINE};
}

void mk_draw_item_highlight(MkDrawItem *item) {
    const vec3s magenta = {{1, 0.15F, 0.8F}};
    const vec3s lime = {{0.5F, 1, 0.1F}};
    const bool clashes =
        glms_vec3_distance(glms_vec3_clamp(item->material.kd, 0, 1), magenta) < 0.5F;
    item->material =
        (MkMaterial){clashes ? lime : magenta, {{0.2F, 0.2F, 0.2F}}, 20, item->material.finish};
    item->glow = 0.35F; /* so that it shows on the unlit side too */
}
