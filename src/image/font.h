/* Draws UTF-8 text in DejaVu Sans, which is compiled in so that it looks the same on every
 * machine. */
#pragma once

#include "image/image.h"

typedef enum MkAlign { MK_ALIGN_LEFT, MK_ALIGN_CENTRE } MkAlign;

typedef struct MkTextStyle {
    float height; /* of a line, in pixels */
    MkColor color;
    MkAlign align;
} MkTextStyle;

int mk_text_width(const char *text, float height);

/* Draws one line, centred vertically in the box. Text that is too long ends in an ellipsis. */
void mk_draw_text(MkImage *image, MkRect box, const char *text, MkTextStyle style);
