/* Poses, and the kinematics that turn one into matrices. */
#pragma once

#include "rig/rig.h"

/* Degrees about x, y and z. */
typedef struct MkAngles {
    double about[MK_AXIS_COUNT];
} MkAngles;

/* Zero holds nothing, and may be freed. */
typedef struct MkPose {
    MkAngles *angles; /* for each of the rig's joints, within its ranges */
    size_t joint_count;
    vec3s position;
    versors orientation; /* of unit length */
    float scale;         /* scales it about its root; only a stage changes this from 1 */
    double time;         /* seconds, for whatever moves by itself */
} MkPose;

/* Starts as the rest pose. */
bool mk_pose_init(MkPose *pose, const MkRig *rig, MkDiag *diag);
void mk_pose_free(MkPose *pose);

void mk_pose_rest(MkPose *pose, const MkRig *rig);

/* Makes its angles, position and orientation NaN, so that whatever is set afterwards stands out. */
void mk_pose_blank(MkPose *pose);

/* `to` must have room for the angles. */
void mk_pose_copy(MkPose *to, const MkPose *from);

/* Of its angles, position and orientation. */
uint64_t mk_pose_hash(const MkPose *pose);

/* Sets an angle that a user gave. One out of range is clamped, with a warning. */
void mk_pose_set_angle(MkPose *pose, const MkRig *rig, uint32_t joint, MkAxis axis, double degrees,
                       MkWhere where, MkDiag *diag);

/* Reads "KEY", which means the joint's main axis, or "KEY.AXIS". */
bool mk_rig_find_axis(const MkRig *rig, const char *text, MkWhere where, uint32_t *joint,
                      MkAxis *axis, MkDiag *diag);

/* Writes each node's world matrix into world[0 .. rig->node_count). Cannot fail. */
void mk_rig_place(const MkRig *rig, const MkPose *pose, mat4s *world);

/* The same for one node, at the cost of its ancestors alone. It may differ by rounding. */
mat4s mk_rig_place_node(const MkRig *rig, const MkPose *pose, uint32_t node);

/* Takes the pose's position and orientation as relative to these. */
void mk_pose_carry(MkPose *pose, vec3s position, versors orientation);
