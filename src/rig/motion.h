/* Evaluates the periodic motions that a script declares: spin, swing and drift. */
#pragma once

#include "rig/blueprint.h"

/* Returns the node's local transform at a time, which is in seconds. */
mat4s mk_node_transform(const MkBlueprint *blueprint, const MkNodeDef *node, double time);

/* Returns the longest period of the node's motions in seconds, or 0 if it has none. */
double mk_node_longest_period(const MkBlueprint *blueprint, const MkNodeDef *node);

/* Takes the points within `reach` of the node's origin, and returns an upper bound on their
 * distance from the parent's origin at any time. */
float mk_node_reach(const MkBlueprint *blueprint, const MkNodeDef *node, float reach);

/* Finds the shortest period of the blueprint's motions and sways, and the least time after which
 * they all repeat. If that time is too long, it sets `common` to the longest period instead and
 * returns false. */
bool mk_find_periods(const MkBlueprint *blueprint, double *shortest, double *common);

/* Returns an upper bound on the factor by which the node's transform scales lengths at any time. */
float mk_node_stretch(const MkBlueprint *blueprint, const MkNodeDef *node);
