/* Measures where a puppet stands, and how much room it can take up. */
#pragma once

#include "rig/pose.h"

/* Points and distances are in the coordinates of the puppet's script. */
typedef struct MkExtent {
    vec3s origin; /* the root's position in the rest pose */
    vec3s ground; /* the point under the origin that is level with the puppet's lowest point */
    vec3s middle; /* the centre of the bounding box in the rest pose */
    float reach;  /* no point gets further from the origin, in any pose and at any time */

    /* This is false if `reach` cannot be relied on, or if the puppet has lights, which matter even
     * when it is out of view. */
    bool is_cullable;
} MkExtent;

bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag);
