/* The endless motion that a script declares. */
#pragma once

#include "rig/blueprint.h"

/* The node's own transform at a time, in seconds. */
mat4s mk_node_transform(const MkBlueprint *blueprint, const MkNodeDef *node, double time);

/* Of the node's motions, or 0 if it has none. */
double mk_node_longest_period(const MkBlueprint *blueprint, const MkNodeDef *node);

/* At least as far from its parent's origin as a point within `reach` of its own ever gets. */
float mk_node_reach(const MkBlueprint *blueprint, const MkNodeDef *node, float reach);

/* The shortest period of a script's motions and wind, and the least time after which they all
 * repeat. If that is too long, it gives the longest period for it and returns false. */
bool mk_find_periods(const MkBlueprint *blueprint, double *shortest, double *common);

/* At least the factor by which it makes anything longer, at any time. */
float mk_node_stretch(const MkBlueprint *blueprint, const MkNodeDef *node);
