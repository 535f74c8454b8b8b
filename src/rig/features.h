/* A rig's lights, swaying nodes and levels of detail. */
#pragma once

#include "rig/rig.h"

/* The last step of building a rig. */
bool mk_rig_list_features(MkRig *rig, MkDiag *diag);
