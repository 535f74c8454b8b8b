/* Converts a depth image for output. Its pixels are distances, with 0 for the background. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

/* Appends the image as a Portable Float Map, which stores the bottom row first. */
bool mk_depth_encode_pfm(const MkImage *depth, MkBuffer *out, MkDiag *diag);

/* Converts depth to grey for viewing. The nearest pixel is white, the farthest is dark grey, and
 * the background is black. */
bool mk_depth_to_grey(const MkImage *depth, MkImage *grey, MkDiag *diag);
