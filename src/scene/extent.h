/* Measures where a puppet stands, and how much room it can take up. */
#pragma once

#include "scene/envelope.h"

/* Points and distances are in the coordinates of the puppet's script. */
typedef struct MkExtent {
    vec3s origin; /* the root's position in the rest pose */
    vec3s ground; /* the point under the origin that is level with the puppet's lowest point */
    vec3s middle; /* the centre of the bounding box in the rest pose */
    /* No point gets further from the origin, at any time and in any pose within the envelope. */
    float reach;

    /* This is false if `reach` cannot be relied on, or if the puppet has lights, which matter even
     * when it is out of view. */
    bool is_cullable;
} MkExtent;

static inline float mk_extent_height(const MkExtent *extent) {
    return 2 * (extent->middle.y - extent->ground.y);
}

/* The reach holds for models only while their slides, scales and morph weights are at rest. */
bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag);

/* Finds the reach again, for the poses within an envelope. */
bool mk_extent_widen(MkExtent *extent, const MkRig *rig, MkEnvelope envelope, MkDiag *diag);
