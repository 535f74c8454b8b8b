/* Where a puppet stands, and how much room it can take. */
#pragma once

#include "rig/pose.h"

/* In the script's coordinates. */
typedef struct MkExtent {
    vec3s origin; /* of the root, at rest */
    vec3s ground; /* under that, level with the lowest point */
    vec3s middle; /* of the bounding box */
    float reach;  /* no point gets further from the origin, in any pose and at any time */

    bool is_cullable; /* false if that does not hold, or if it has lights, which shine from out of
                         view */
} MkExtent;

bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag);
