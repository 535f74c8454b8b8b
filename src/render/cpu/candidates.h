/* Holds the triangles that have survived culling so far, and drops those that others hide. */
#pragma once

#include "base/array.h"

/* A triangle may cover this sample, at a depth between these bounds. */
typedef struct MkPossibleFragment {
    uint32_t place, triangle;
    float least_depth;
    float
        most_depth; /* infinite unless it is sure to cover the sample, and to hide what is behind */
} MkPossibleFragment;

/* A zeroed one is empty. */
typedef struct MkCandidates {
    MkIndexArray indices;
    /* This has an element for each triangle. One that is false is dropped unless a fragment of it
     * may show. */
    MK_ARRAY(bool) is_kept;
    MK_ARRAY(MkPossibleFragment) fragments;
    struct MkOccluder *occluders; /* working memory */
} MkCandidates;

/* Keeps each triangle that has a fragment which no other is sure to hide, and forgets the
 * fragments. The indices are left as they are. */
void mk_candidates_keep_visible(MkCandidates *candidates);
void mk_candidates_free(MkCandidates *candidates);
