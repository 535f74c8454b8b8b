/* The virtual trackball. */
#pragma once

#include "base/maths.h"
#include "image/image.h"

/* Window pixels, from the top left. */
typedef struct MkPoint {
    double x, y;
} MkPoint;

/* The turn, in view space, of a drag from one point to another. */
versors mk_trackball_turn(MkSize window, MkPoint from, MkPoint to);
