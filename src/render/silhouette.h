/* The figure's bounding box in a picture, from its geometry, so that no driver has a say in it. */
#pragma once

#include "render/frame.h"

/* The least rectangle of whole pixels that holds all of it that is in the picture. */
MkRect mk_frame_tight_bounds(const MkFrame *frame);
