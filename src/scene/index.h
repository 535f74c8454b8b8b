/* Which actors may be in view. It holds a box in space and time for each stay of each actor, so it
 * never changes as they move, appear and leave. */
#pragma once

#include "scene/actor.h"

/* A point p is inside if dot(plane.xyz, p) + plane.w >= 0 for all six. */
typedef struct MkFrustum {
    vec4s planes[6];
} MkFrustum;

/* Zero is an empty one. */
typedef struct MkIndex {
    struct MkIndexNode *nodes; /* a heap, whose second half is the leaves */
    size_t leaf_count;         /* a power of two */
    MkBox bounds;              /* of all that is bounded */
} MkIndex;

bool mk_index_build(MkIndex *index, const MkActor *actors, size_t count, MkDiag *diag);

/* Writes those actors, in rising order, and returns how many they are. Without a frustum they are
 * all who are present. */
size_t mk_index_find(const MkIndex *index, const MkFrustum *frustum, double time, uint32_t *found);
void mk_index_free(MkIndex *index);

bool mk_frustum_may_hold(const MkFrustum *frustum, MkBox box);
