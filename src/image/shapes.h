/* Flat shapes drawn over a finished picture. No driver has a say in these pixels. */
#pragma once

#include "image/image.h"

/* A centred circle, one pixel wide. */
void mk_draw_circle(MkImage *image, float radius, MkColor color, bool smooth);

/* Blends the colour over a rectangle. */
void mk_draw_box(MkImage *image, MkRect box, MkColor color);

/* An arrow with its tip at the point, `height` pixels tall. It is amber while a button is down. */
void mk_draw_pointer(MkImage *image, float x, float y, float height, bool pressed);
