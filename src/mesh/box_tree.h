/* A bounding volume hierarchy, which finds the boxes that a segment or other shape may meet. */
#pragma once

#include "mesh/mesh.h"

/* A zeroed tree holds nothing, and may be freed. */
typedef struct MkBoxTree {
    /* This is a binary tree with its root at 1. Node i has the children 2i and 2i + 1, and the
     * second half of the array holds the leaves. */
    MkBox *nodes;
    size_t leaf_count; /* a power of two */
    uint32_t *members; /* the boxes' numbers; each leaf covers a few in a row */
    size_t member_count;
} MkBoxTree;

typedef MkBox MkBoxGetter(const void *context, size_t number);

/* Indexes the boxes numbered from 0 to count - 1. */
bool mk_box_tree_build(MkBoxTree *tree, size_t count, MkBoxGetter *box_of, const void *context,
                       MkDiag *diag);
/* This is quicker, and nearly as good if boxes with close numbers tend to lie close. */
bool mk_box_tree_build_unsorted(MkBoxTree *tree, size_t count, MkBoxGetter *box_of,
                                const void *context, MkDiag *diag);
void mk_box_tree_free(MkBoxTree *tree);

/* Holds the state of a search along a segment. */
typedef struct MkBoxSearch {
    const MkBoxTree *tree;
    MkFourFloats from, inverse_span; /* the fourth number repeats z */
    float slack;                     /* the distance by which each box counts as larger */
    size_t node;                     /* the next to test, or 0 when there are no more */
    size_t next, end;                /* the members of the current leaf that are yet to be given */
} MkBoxSearch;

/* The segment is from + t * span, for t between 0 and 1. */
MkBoxSearch mk_box_search(const MkBoxTree *tree, vec3s from, vec3s span);

/* Returns whether the search's segment meets a box, which need not be in the tree. */
bool mk_box_search_meets(const MkBoxSearch *search, const MkBox *box);

/* Gives the number of each box that the segment meets, once, and of some that lie near it. Returns
 * false when none is left. */
bool mk_box_search_next(MkBoxSearch *search, uint32_t *number);

typedef bool MkBoxTest(const void *context, const MkBox *box);
typedef bool MkMemberTest(const void *context, uint32_t number);

/* Returns whether any member passes its test. It skips all those within a box that fails. */
bool mk_box_tree_any(const MkBoxTree *tree, MkBoxTest *may_hold, MkMemberTest *passes,
                     const void *context);
