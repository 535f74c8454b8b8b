/* A rig's lights, swaying nodes and levels of detail. */
#pragma once

#include "rig/rig.h"

/* Fills the rig's `features`, and measures its levels of detail. This is the last step of building
 * a rig, because it needs the parts' meshes. */
bool mk_rig_list_features(MkRig *rig, MkDiag *diag);
