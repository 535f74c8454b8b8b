/* Guesses, from the names in a model, what a stage leaves unsaid. Each function returns MK_NONE if
 * nothing fits. */
#pragma once

#include "rig/rig.h"

/* Returns the index of the own clip that has the shortest name with "walk" in it. */
uint32_t mk_guess_walk(const MkRig *rig);

/* Returns the node of a model's joint that is named as common skeletons name the right hand. */
uint32_t mk_guess_right_hand(const MkRig *rig);
