/* Finds the paths that a script asks to be drawn with show_orbit. */
#pragma once

#include "rig/rig.h"

/* Fills the rig's `orbits` and `orbit_paths`. All the instances of a node share one path.
 * `first_instances` must be filled already. */
bool mk_rig_list_orbits(MkRig *rig, MkDiag *diag);
