/* Lists a puppet's poses, any of which can be fetched by its index. Those that were read are kept
 * in a temporary file, and random ones are generated on demand, so memory use does not grow with
 * the number of poses. */
#pragma once

#include "pipeline/settings.h"
#include "rig/pose.h"

#include <stdio.h>

/* The temporary file that all the pose lists of a plan share. A zeroed store is empty, and ready
 * for use. */
typedef struct MkPoseStore {
    FILE *file;
    size_t size; /* in bytes */
} MkPoseStore;

void mk_pose_store_free(MkPoseStore *store);

/* A tag holds what the manifest and the atlas say about a pose, apart from its values. */
typedef struct MkPoseTag {
    char name[MK_MAX_NAME_BYTES + 1]; /* may be empty */
    char sequence[64];                /* the file, folder or clip that it came from */
    double seconds;                   /* how long it is shown in an animation */
} MkPoseTag;

/* The settings that say which poses a sheet has. */
typedef struct MkPoseSources {
    const MkShotSettings *shot; /* gives the clips and the assignments */
    const MkTimeSettings *times;
    const MkCellSettings *cells;
} MkPoseSources;

/* The caller sets the members from `rig` to `span`, zeroes the rest, and calls
 * mk_pose_list_load. */
typedef struct MkPoseList {
    const MkRig *rig;
    const MkPose *base; /* supplies whatever a source leaves out */
    const MkPoseSources *sources;
    MkPoseStore *store;
    MkSpan span;   /* of the world's own motion */
    size_t start;  /* the byte offset of the first pose in the store */
    size_t stored; /* the number of poses in the store; the random ones come after them */
    size_t count;
} MkPoseList;

/* Returns whether the settings name any source of poses. Without one, a list holds only the base
 * pose. */
bool mk_has_pose_source(const MkPoseSources *sources);

/* Reads and checks every pose, and appends it to the store. */
bool mk_pose_list_load(MkPoseList *list, MkDiag *diag);

bool mk_pose_list_get(const MkPoseList *list, size_t index, MkPose *pose, MkPoseTag *tag,
                      MkDiag *diag);

/* Returns a pseudo-random number from `least` to `most` that depends only on the arguments. Each
 * `channel` gives an independent number for the same `index`. */
double mk_random_between(int seed, size_t index, size_t channel, double least, double most);
