#include "scene/draw_list.h"

#include "mesh/primitives.h"

bool mk_draw_list_reserve(MkDrawList *list, size_t puppets, size_t nodes, size_t items,
                          MkDiag *diag) {
    *list = (MkDrawList){.items = mk_alloc(items, sizeof *list->items, diag)};
    list->world = list->items ? mk_alloc(nodes, sizeof *list->world, diag) : NULL;
    list->drawn = list->world ? mk_alloc(puppets, sizeof *list->drawn, diag) : NULL;
    return list->drawn != NULL;
}

void mk_draw_list_clear(MkDrawList *list) {
    list->count = list->node_count = list->drawn_count = 0;
}

void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, const char *name,
                      uint32_t first_id) {
    mat4s *world = list->world + list->node_count;
    list->drawn[list->drawn_count++] = (MkDrawn){rig, name, list->count, list->node_count};
    list->node_count += rig->node_count;
    mk_rig_place(rig, pose, world);
    for (uint32_t i = 0; i < rig->part_count; i++)
        list->items[list->count++] = (MkDrawItem){.model = world[rig->parts[i].node],
                                                  .mesh = rig->parts[i].mesh,
                                                  .material = mk_part_material(rig, i),
                                                  .id = first_id + i + 1};
}

void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color) {
    const vec3s along = glms_vec3_sub(to, from);
    if (glms_vec3_norm2(along) == 0)
        return;
    /* Its width is chosen when it is placed. Until then it only needs some. */
    mat4s model =
        glms_mat4_mul(mk_translation(mk_along(from, along, 0.5F)), mk_scaling(glms_vec3_zero()));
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

bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag) {
    return mk_draw_list_reserve(list, 1, rig->node_count, rig->part_count, diag);
}

void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose) {
    mk_draw_list_clear(list);
    mk_draw_list_add(list, rig, pose, NULL, 0);
}

void mk_draw_list_free(MkDrawList *list) {
    free(list->drawn);
    free(list->items);
    free(list->world);
    *list = (MkDrawList){0};
}

void mk_draw_item_highlight(MkDrawItem *item) {
    const vec3s magenta = {{1, 0.15F, 0.8F}};
    const vec3s lime = {{0.5F, 1, 0.1F}};
    const bool clashes =
        glms_vec3_distance(glms_vec3_clamp(item->material.kd, 0, 1), magenta) < 0.5F;
    item->material = (MkMaterial){clashes ? lime : magenta, {{0.2F, 0.2F, 0.2F}}, 20};
    item->glow = 0.35F; /* so that it shows on the unlit side too */
}
