/* Partial poses, which specify only some of a pose's values, as a keyframe of a clip does. */
#pragma once

#include "rig/pose.h"

/* Says which members of a pose have been given. */
typedef struct MkPoseMask {
    bool *dofs; /* one for each of the rig's degrees of freedom */
    bool position[3];
    bool orientation;
} MkPoseMask;

/* A zeroed partial pose holds nothing, and may be freed. */
typedef struct MkPartialPose {
    const MkRig *rig;
    MkPose pose;
    MkPoseMask is_set;
} MkPartialPose;

/* Allocates a partial pose in which nothing is set. */
bool mk_partial_pose_init(MkPartialPose *partial, const MkRig *rig, MkDiag *diag);
void mk_partial_pose_free(MkPartialPose *partial);
void mk_partial_pose_clear(MkPartialPose *partial);
/* Both must be for the same rig. */
void mk_partial_pose_copy(MkPartialPose *to, const MkPartialPose *from);
/* The copy lasts as long as the arena, and must not be freed. */
MkPartialPose *mk_partial_pose_clone(const MkPartialPose *partial, MkArena *arena, MkDiag *diag);
/* Hashes the rig's address and the members that are set. */
uint64_t mk_partial_pose_hash(const MkPartialPose *partial);
/* Copies the members that are set into `pose`, and leaves its other members unchanged. */
void mk_partial_pose_apply(const MkPartialPose *partial, MkPose *pose);
