/* Finds which joints weigh on the points of a skinned part's surface. */
#pragma once

#include "rig/rig.h"

typedef struct MkSurfacePoint {
    uint32_t triangle;
    vec3s barycentric;
} MkSurfacePoint;

static inline bool mk_part_is_skinned(const MkPart *part) {
    return part->first_bone != MK_NONE;
}

/* `bone` counts among the bones of the part's mesh. */
static inline uint32_t mk_bone_joint(const MkRig *rig, const MkPart *part, uint32_t bone) {
    return rig->nodes[rig->bones.items[part->first_bone + bone].node].slot;
}

/* Interpolates the weights of a triangle's corners, and returns the joint that has most. Where the
 * corners have no weights, that is the joint above the part, or MK_NONE. */
uint32_t mk_heaviest_joint(const MkRig *rig, const MkPart *part, MkSurfacePoint point);
