/* Computes the figure's bounding box in a picture from its geometry, so that the result does not
 * depend on the driver. */
#pragma once

#include "render/frame.h"

/* Returns the smallest rectangle of whole pixels that holds all of the figure within the
 * picture. */
MkRect mk_frame_tight_bounds(const MkFrame *frame);
