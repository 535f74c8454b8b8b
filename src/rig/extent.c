#include "rig/extent.h"

#include "mesh/reach.h"
#include "rig/motion.h"

#include <stdlib.h>

static MkBox bounds_of(const MkRig *rig, const mat4s *world) {
    MkBox box = {mk_column(&world[0], 3), mk_column(&world[0], 3)};
    for (size_t i = 0; i < rig->part_count * MK_AXIS_COUNT; i++) {
        const MkPart *part = &rig->parts[i / MK_AXIS_COUNT];
        const MkAxis axis = i % MK_AXIS_COUNT;
        const float high =
            mk_placed_reach(part->mesh, &world[part->node], mk_axis_vector(axis), true);
        const float low = -mk_placed_reach(part->mesh, &world[part->node],
                                           glms_vec3_negate(mk_axis_vector(axis)), true);
        box.max.raw[axis] = i < MK_AXIS_COUNT ? high : fmaxf(box.max.raw[axis], high);
        box.min.raw[axis] = i < MK_AXIS_COUNT ? low : fminf(box.min.raw[axis], low);
    }
    return box;
}

static float radius_of(const MkMesh *mesh) {
    return mesh->is_sphere ? 1
                           : glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(mesh->bounds.min),
                                                           glms_vec3_abs(mesh->bounds.max)));
}

/* Children come after their parents, so a walk backwards meets each node when all under it is
 * known. */
static float reach_of(const MkRig *rig, float *reaches, bool *is_cullable) {
    for (size_t i = 0; i < rig->part_count; i++)
        reaches[rig->parts[i].node] = radius_of(rig->parts[i].mesh);
    for (uint32_t node = (uint32_t)rig->node_count - 1; node > 0; node--) {
        float *parents = &reaches[rig->nodes[node].parent];
        *parents = fmaxf(
            *parents, mk_node_reach(&rig->blueprint, mk_rig_definition(rig, node), reaches[node]));
    }
    const MkNodeDef *root = mk_rig_definition(rig, 0);
    /* A root that leaves its origin does so unscaled by an actor's size, so no reach would do for
     * all. */
    const bool stays = root->motion == MK_NONE &&
                       (root->kind != MK_NODE_JOINT || rig->joint_frame == MK_JOINT_FRAME_OWN);
    MkNodeDef unmoved = *root;
    unmoved.transform.col[3] = glms_vec4(glms_vec3_zero(), 1);
    *is_cullable = stays;
    return mk_node_reach(&rig->blueprint, stays ? &unmoved : root, reaches[0]);
}

bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag) {
    MkPose rest = {0};
    mat4s *world = mk_alloc(rig->node_count, sizeof *world, diag);
    float *reaches = world ? mk_alloc(rig->node_count, sizeof *reaches, diag) : NULL;
    const bool ok = reaches && mk_pose_init(&rest, rig, diag);
    if (ok) {
        mk_rig_place(rig, &rest, world);
        const MkBox box = bounds_of(rig, world);
        const vec3s origin = mk_column(&world[0], 3);
        *extent = (MkExtent){.origin = origin,
                             .ground = {{origin.x, box.min.y, origin.z}},
                             .middle = mk_box_centre(box)};
        extent->reach = reach_of(rig, reaches, &extent->is_cullable);
    }
    mk_pose_free(&rest);
    free(reaches);
    free(world);
    return ok;
}
