/* Expands a blueprint's graph, in which a node may have several parents, into a tree. */
#pragma once

#include "rig/blueprint.h"

/* One instance of a node definition in the tree. */
typedef struct MkNode {
    uint32_t definition; /* an index into the blueprint's nodes */
    uint32_t parent;     /* MK_NONE for the root */
    uint32_t slot;       /* its index among the rig's parts or joints, if it is one */
} MkNode;

/* Returns an array of the instances, which the caller frees. They are in depth-first order, with
 * children in the order of their links, and every `slot` is MK_NONE. Returns NULL if the graph has
 * a cycle or there would be more than `max_nodes`; both are checked before the array is
 * allocated. */
MkNode *mk_tree_unfold(const MkBlueprint *blueprint, size_t max_nodes, size_t *count, MkDiag *diag);
