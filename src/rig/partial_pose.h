/* Poses that give only some of their values, as a clip's key does. */
#pragma once

#include "rig/pose.h"

/* Says which members of a pose have been given. */
typedef struct MkPoseMask {
    bool *dofs; /* one for each of the rig's degrees of freedom */
    bool position[3];
    bool orientation;
} MkPoseMask;

/* A zeroed one holds nothing, and may be freed. */
typedef struct MkPartialPose {
    const MkRig *rig;
    MkPose pose;
    MkPoseMask is_set;
} MkPartialPose;

/* Starts with nothing set. */
bool mk_partial_pose_init(MkPartialPose *partial, const MkRig *rig, MkDiag *diag);
void mk_partial_pose_free(MkPartialPose *partial);
void mk_partial_pose_clear(MkPartialPose *partial);
/* Both must be for the same rig. */
void mk_partial_pose_copy(MkPartialPose *to, const MkPartialPose *from);
/* The copy lasts as long as the arena, and must not be freed. */
MkPartialPose *mk_partial_pose_clone(const MkPartialPose *partial, MkArena *arena, MkDiag *diag);
/* Covers the rig, and only what is set. */
uint64_t mk_partial_pose_hash(const MkPartialPose *partial);
/* Copies what is set into `pose`, and leaves the rest of that alone. */
void mk_partial_pose_apply(const MkPartialPose *partial, MkPose *pose);
