#include "scene/draw_list.h"

#include "mesh/query.h"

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

/* The direction in the mesh's own space that ranks its points as `direction` ranks the placed ones.
 */
static vec3s pull_back(const mat4s *model, vec3s direction) {
    vec3s local;
    for (int i = 0; i < 3; i++)
        local.raw[i] = glms_vec3_dot(mk_column(model, i), direction);
    return local;
}

float mk_placed_reach(const MkMesh *mesh, const mat4s *model, vec3s direction, bool exact) {
    const vec3s local = pull_back(model, direction);
    return glms_vec3_dot(mk_column(model, 3), direction) +
           (exact ? mk_mesh_reach(mesh, local) : mk_mesh_reach_bound(mesh, local));
}

vec3s mk_placed_extreme(const MkMesh *mesh, const mat4s *model, vec3s direction) {
    return mk_transform_point(model, mk_mesh_extreme(mesh, pull_back(model, direction)));
}
