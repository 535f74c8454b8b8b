/* Lines of text on a dark plate, in a corner of a picture. */
#pragma once

#include "image/image.h"

typedef struct MkPlateLine {
    MkPhrase text;
    bool stands_out;
} MkPlateLine;

typedef enum MkCorner { MK_TOP_LEFT, MK_BOTTOM_LEFT } MkCorner;

void mk_draw_plate(MkImage *image, MkCorner corner, const MkPlateLine *lines, int count);
