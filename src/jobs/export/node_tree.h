/* Turns a rig into a tree of TRS nodes that has the same shape in every pose. Each of the rig's
 * nodes becomes a chain, in which whatever moves has a node to itself, and what shears has two. */
#pragma once

#include "jobs/export/trs.h"
#include "rig/pose.h"

/* A driver is what moves a node from its rest. */
typedef enum MkDriver {
    MK_DRIVER_NONE,
    MK_DRIVER_PLACEMENT, /* the pose's position, orientation and scale */
    MK_DRIVER_JOINT,     /* the degrees of freedom of its source */
    MK_DRIVER_MOTION,    /* a spin, a swing or a drift */
} MkDriver;

typedef struct MkTreeNode {
    MkTrs rest;      /* if there is a driver, its scale is the same along each axis */
    uint32_t parent; /* MK_NONE for the first node; it comes before its children */
    uint32_t source; /* the rig's node whose chain it is in */
    /* This is NULL for the one node of the chain that stands for the source. For the others, it
     * follows the source's name. */
    const char *suffix;
    MkDriver driver;
    const MkMotion *motion;
    uint32_t part; /* the part whose mesh it holds, or MK_NONE */
} MkTreeNode;

/* A zeroed tree holds nothing, and may be freed. */
typedef struct MkNodeTree {
    const MkRig *rig;
    MK_ARRAY(MkTreeNode) nodes;
    /* For each of the rig's nodes, the last of its chain, which has its world matrix. */
    uint32_t *ends;
} MkNodeTree;

/* If `is_placed` is set, the tree starts with a node for the placement. */
bool mk_node_tree_build(MkNodeTree *tree, const MkRig *rig, bool is_placed, MkDiag *diag);
void mk_node_tree_free(MkNodeTree *tree);

/* Adds a node that does not move, at the end of a source's chain. Returns its index. */
uint32_t mk_node_tree_attach(MkNodeTree *tree, uint32_t source, MkTrs rest, const char *suffix);

MkTrs mk_tree_node_pose(const MkNodeTree *tree, const MkTreeNode *node, const MkPose *pose);

/* Returns the property of a joint's node that one of its degrees of freedom changes. */
MkProperty mk_property_of_dof(const MkDof *dof);
