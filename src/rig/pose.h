/* Poses, and the forward kinematics that turn one into matrices. */
#pragma once

#include "rig/rig.h"

/* A zeroed pose holds nothing, and may be freed. */
typedef struct MkPose {
    double *values; /* of the rig's degrees of freedom, each within its range */
    size_t value_count;
    vec3s position;      /* added to the root's */
    versors orientation; /* turns the figure about its root; of unit length */
    float scale;         /* scales the figure about its root; only a stage changes this from 1 */
    double time;         /* in seconds, for whatever moves by itself */
} MkPose;

/* Starts as the rest pose. */
bool mk_pose_init(MkPose *pose, const MkRig *rig, MkDiag *diag);
/* Makes an empty pose that others, with at most this many values, can be copied into. */
bool mk_pose_reserve(MkPose *pose, size_t value_count, MkDiag *diag);
void mk_pose_free(MkPose *pose);
void mk_pose_rest(MkPose *pose, const MkRig *rig);
/* `to` must have room for the values. */
void mk_pose_copy(MkPose *to, const MkPose *from);
/* Covers the values, the position and the orientation. */
uint64_t mk_pose_hash(const MkPose *pose);

/* These are for a degree of freedom that is one number. */

static inline double mk_pose_value(const MkPose *pose, const MkRig *rig, size_t dof) {
    return pose->values[rig->dofs[dof].value];
}

/* A value out of range is clamped. */
static inline void mk_pose_set_value(MkPose *pose, const MkRig *rig, size_t dof, double value) {
    const MkDof *own = &rig->dofs[dof];
    pose->values[own->value] = mk_clamp(value, own->range.min, own->range.max);
}

/* The same for a value that a user gave, who is warned if it is clamped. */
void mk_pose_set_user_value(MkPose *pose, const MkRig *rig, size_t dof, double value, MkWhere where,
                            MkDiag *diag);

/* Writes each node's world matrix into world[0 .. rig->node_count). It cannot fail. */
void mk_rig_place(const MkRig *rig, const MkPose *pose, mat4s *world);
/* The same for one node, at the cost of its ancestors alone. The result may differ by rounding. */
mat4s mk_rig_place_node(const MkRig *rig, const MkPose *pose, uint32_t node);
/* Takes the pose's position and orientation as relative to these, and makes them absolute. */
void mk_pose_carry(MkPose *pose, vec3s position, versors orientation);
