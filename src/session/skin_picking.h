/* The id pass says which part is at a pixel. This finds which joint weighs most there, if the part
 * is a skin, by casting the pixel's ray against its posed triangles. Each function takes the frame
 * that the user sees, which must show the rig. */
#pragma once

#include "render/painting/painter.h"
#include "rig/rig.h"

/* Returns MK_NONE if no joint moves the skin at that pixel. */
uint32_t mk_pick_skin_joint(const MkFrame *seen, const MkRig *rig, uint32_t part, int x, int y);

/* This is the pixel that is furthest inside the area where a click selects some joint. */
typedef struct MkSkinSpot {
    int x, y;
    int side; /* of the largest square in that area; 0 if the joint shows on no skin */
    uint32_t part;
} MkSkinSpot;

/* Returns a spot for each joint, in an array that the caller frees. */
MkSkinSpot *mk_find_skin_spots(MkPainter *painter, const MkFrame *seen, const MkRig *rig,
                               MkDiag *diag);
