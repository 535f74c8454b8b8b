#include "scene/draw_list.h"

bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag) {
    list->count = rig->part_count;
    list->items = mk_alloc(rig->part_count, sizeof *list->items, diag);
    list->world = list->items ? mk_alloc(rig->node_count, sizeof *list->world, diag) : NULL;
    return list->world != NULL;
}

void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose) {
    mk_rig_place(rig, pose, list->world);
    for (size_t i = 0; i < rig->part_count; i++)
        list->items[i] = (MkDrawItem){.model = list->world[rig->parts[i].node],
                                      .mesh = rig->parts[i].mesh,
                                      .material = mk_part_material(rig, i),
                                      .id = (uint32_t)i + 1};
}

void mk_draw_list_free(MkDrawList *list) {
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
