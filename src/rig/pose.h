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
} MkPose;

/* Starts as the rest pose. */
bool mk_pose_init(MkPose *pose, const MkRig *rig, MkDiag *diag);
void mk_pose_free(MkPose *pose);

void mk_pose_rest(MkPose *pose, const MkRig *rig);

/* Both must be poses of one rig. */
void mk_pose_copy(MkPose *to, const MkPose *from);

/* Sets an angle that a user gave. One out of range is clamped, with a warning. */
void mk_pose_set_angle(MkPose *pose, const MkRig *rig, uint32_t joint, MkAxis axis, double degrees,
                       MkWhere where, MkDiag *diag);

/* Reads "KEY", which means the joint's main axis, or "KEY.AXIS". */
bool mk_rig_find_axis(const MkRig *rig, const char *text, MkWhere where, uint32_t *joint,
                      MkAxis *axis, MkDiag *diag);

/* Writes each node's world matrix into world[0 .. rig->node_count). Cannot fail. */
void mk_rig_place(const MkRig *rig, const MkPose *pose, mat4s *world);
