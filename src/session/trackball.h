/* A virtual trackball turns drags of the pointer into rotations. */
#pragma once

#include "base/maths.h"
#include "image/image.h"

/* A point is measured in window pixels, from the top left corner. */
typedef struct MkPoint {
    double x, y;
} MkPoint;

/* Returns the rotation, in view space, that a drag from one point to another makes. */
versors mk_trackball_turn(MkSize window, MkPoint from, MkPoint to);
