/* Reduces a picture to the 256 colours of a GIF. giflib's own quantiser keeps five bits of each
 * channel, which bands soft shading. */
#pragma once

#include "image/image.h"

enum { MK_TRANSPARENT_INDEX = 255 }; /* never assigned to a colour */

/* Chooses colours for the pixels whose index is not MK_TRANSPARENT_INDEX, and sets their
 * indices. */
bool mk_palette_reduce(const MkImage *image, uint8_t *indices, uint8_t palette[256][3],
                       MkDiag *diag);
