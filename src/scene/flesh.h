/* A joint's flesh is the skin on which it weighs most. A joint lies inside the body, so keypoints
 * must tell the flesh that surrounds it from other flesh that is in front of it. */
#pragma once

#include "scene/posed_scene.h"

typedef struct MkFlesh {
    /* This is the root mean square of the flesh's distance from its bone, which is the radius of a
     * round limb. The bone runs from the joint through the middle of the flesh. */
    float radius;
    uint32_t owner;  /* the nearest joint at or above this one that has flesh, or MK_NONE */
    uint32_t parent; /* the nearest such joint above the owner, or MK_NONE */
} MkFlesh;

/* Returns an element for each of the actor's joints, in an array that the caller frees. */
MkFlesh *mk_flesh_measure(const MkPosedActor *actor, MkDiag *diag);

/* Returns whether a surface that `mover` moves, at that distance from `joint`, is a part of what
 * surrounds the joint. `mover` may be MK_NONE. */
bool mk_flesh_surrounds(const MkFlesh *flesh, uint32_t joint, uint32_t mover, float distance);
