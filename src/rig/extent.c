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
float *mk_rig_reaches(const MkRig *rig, MkDiag *diag) {
    float *reaches = mk_alloc(rig->node_count, sizeof *reaches, diag);
    for (size_t i = 0; reaches && i < rig->part_count; i++)
        reaches[rig->parts[i].node] = radius_of(rig->parts[i].mesh);
    for (uint32_t node = (uint32_t)rig->node_count - 1; reaches && node > 0; node--) {
        float *parents = &reaches[rig->nodes[node].parent];
        *parents = fmaxf(
            *parents, mk_node_reach(&rig->blueprint, mk_rig_definition(rig, node), reaches[node]));
    }
    return reaches;
}

/* The furthest that wind takes any part. */
static float most_sway(const MkRig *rig, const mat4s *world, const float *reaches) {
    float most = 0;
    for (size_t i = 0; i < rig->feature_count; i++) {
        const MkFeature *feature = &rig->features[i];
        const float stretch = mk_distortion(&world[feature->node]).reach;
        const float height = reaches[feature->node] * stretch;
        if (feature->trait->kind == MK_TRAIT_SWAY && stretch > 0)
            most = fmaxf(most, glms_vec3_norm(feature->trait->sway.lean) * height * height /
                                   (stretch / sqrtf(3)));
    }
    return most;
}

bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag) {
    MkPose rest = {0};
    mat4s *world = mk_alloc(rig->node_count, sizeof *world, diag);
    float *reaches = world ? mk_rig_reaches(rig, diag) : NULL;
    const bool ok = reaches && mk_pose_init(&rest, rig, diag);
    if (ok) {
        mk_rig_place(rig, &rest, world);
        const MkBox box = bounds_of(rig, world);
        const vec3s origin = mk_column(&world[0], 3);
        MkNodeDef root = *mk_rig_definition(rig, 0);
        const bool moves = root.motion != MK_NONE;
        if (!moves)
            root.transform.col[3] = glms_vec4(glms_vec3_zero(), 1);
        /* Such a joint swings its own origin about, by a distance that no actor's size scales. */
        const bool swings = root.kind == MK_NODE_JOINT && rig->joint_frame == MK_JOINT_FRAME_PARENT;
        *extent =
            (MkExtent){origin,
                       {{origin.x, box.min.y, origin.z}},
                       mk_box_centre(box),
                       mk_node_reach(&rig->blueprint, &root, reaches[0]) +
                           (moves ? glms_vec3_norm(origin) : 0) + most_sway(rig, world, reaches),
                       !swings && rig->light_count == 0};
    }
    mk_pose_free(&rest);
    free(reaches);
    free(world);
    return ok;
}
