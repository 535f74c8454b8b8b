/* Reduces a picture to the 256 colours of a GIF. giflib's own quantiser keeps five bits of each
 * channel, which bands soft shading. */
#pragma once

#include "image/image.h"

enum { MK_CLEAR_INDEX = 255 }; /* no colour has it */

/* Chooses colours for the pixels whose index is not MK_CLEAR_INDEX, and sets their indices. */
bool mk_palette_reduce(const MkImage *image, uint8_t *indices, uint8_t palette[256][3],
                       MkDiag *diag);
