/* Unfolds a blueprint's links, in which a node may have several parents, into a tree of instances.
 */
#pragma once

#include "rig/blueprint.h"

/* One place where a definition stands. */
typedef struct MkNode {
    uint32_t definition;
    uint32_t parent; /* MK_NONE for the root */
    uint32_t slot;   /* its index among the rig's parts or joints, if it is one */
} MkNode;

/* Returns the instances, depth first in the order of add_child, for the caller to free. Fails on a
 * cycle, and on more than `max_nodes` before making any. Leaves `slot` as MK_NONE. */
MkNode *mk_tree_unfold(const MkBlueprint *blueprint, size_t max_nodes, size_t *count, MkDiag *diag);
