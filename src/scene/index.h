/* A spatial index that finds the actors that may be in view. It is a bounding volume hierarchy with
 * a box in space and time for each of each actor's locations, so it never changes as actors move,
 * appear and leave. */
#pragma once

#include "scene/actor.h"

/* A point p is inside if dot(plane.xyz, p) + plane.w >= 0 for all six. */
typedef struct MkFrustum {
    vec4s planes[6];
} MkFrustum;

/* A zeroed index holds nothing, and may be freed. */
typedef struct MkIndex {
    /* This is a binary tree with its root at 1. Node i has the children 2i and 2i + 1, and the
     * second half of the array holds the leaves. */
    struct MkIndexNode *nodes;
    size_t leaf_count; /* a power of two */
    MkBox bounds;      /* encloses all the actors, except for travel that has no bound */
} MkIndex;

bool mk_index_build(MkIndex *index, const MkActor *actors, size_t count, MkDiag *diag);

/* Writes the indices of the actors that may be in the frustum, in ascending order, and returns
 * their count. If `frustum` is NULL, it finds every actor that is present. */
size_t mk_index_find(const MkIndex *index, const MkFrustum *frustum, double time, uint32_t *found);
void mk_index_free(MkIndex *index);

bool mk_frustum_may_overlap(const MkFrustum *frustum, MkBox box);
