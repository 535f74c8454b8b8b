/* Shares out the error that an exported clip may have among the nodes that move. */
#pragma once

#include "jobs/export/node_tree.h"
#include "scene/posed_scene.h"

/* How far each property of a node may stray: in its parent's units, in radians, as a factor of
 * scale, and as a weight. */
typedef struct MkNodeTolerance {
    double of[MK_PROPERTY_COUNT];
} MkNodeTolerance;

/* Returns an array with an element for each node, which the caller frees. If all keep within it, no
 * point strays by more than 1e-4 of the size that the actor has in this pose. */
MkNodeTolerance *mk_find_tolerances(const MkNodeTree *tree, const MkPosedActor *actor,
                                    const MkPose *pose, MkDiag *diag);
