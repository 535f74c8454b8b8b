/* The two forms of a depth picture, whose pixels are distances, with 0 for the background. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

/* Appends it as a Portable Float Map, which stores the bottom row first. */
bool mk_depth_encode_pfm(const MkImage *depth, MkBuffer *out, MkDiag *diag);

/* Makes it visible: the nearest pixel white, the farthest dark grey, the background black. */
bool mk_depth_to_grey(const MkImage *depth, MkImage *grey, MkDiag *diag);
