/* A puppet's poses, any of which can be had by its number. Those that were read wait in a temporary
 * file, and random ones are made when they are asked for, so their number costs no memory. */
#pragma once

#include "pipeline/settings.h"
#include "rig/pose.h"

#include <stdio.h>

/* One temporary file for all the lists of a run. Zero is an empty one. */
typedef struct MkPoseStore {
    FILE *file;
    size_t size;
} MkPoseStore;

void mk_pose_store_free(MkPoseStore *store);

typedef struct MkPoseTag {
    char name[MK_MAX_NAME_BYTES + 1]; /* may be empty */
    char sequence[64];                /* names its source */
    double seconds;                   /* that it lasts */
} MkPoseTag;

/* The settings that say which poses a sheet has. */
typedef struct MkPoseSources {
    const MkShotSettings *shot; /* gives the clips and the assignments */
    const MkTimeSettings *times;
    const MkCellSettings *cells;
} MkPoseSources;

/* Set the first five, and zero the rest. */
typedef struct MkPoseList {
    const MkRig *rig;
    const MkPose *base;
    const MkPoseSources *sources;
    MkPoseStore *store;
    MkSpan span;   /* of the world's own motion */
    size_t start;  /* in the spool */
    size_t stored; /* the random poses follow these */
    size_t count;
} MkPoseList;

/* Whether the settings name any source of poses. Without one, the list holds the base pose. */
bool mk_has_pose_source(const MkPoseSources *sources);

/* Reads and checks every pose. */
bool mk_pose_list_gather(MkPoseList *list, MkDiag *diag);

bool mk_pose_list_get(const MkPoseList *list, size_t index, MkPose *pose, MkPoseTag *tag,
                      MkDiag *diag);

/* A number from `least` to `most` that depends on nothing but these arguments. */
double mk_random_between(int seed, size_t index, size_t channel, double least, double most);
