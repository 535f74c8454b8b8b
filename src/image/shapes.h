/* Draws 2D shapes over a finished picture. They are drawn on the CPU, so they are the same with
 * every driver. */
#pragma once

#include "image/image.h"

/* Draws a circle about the image's centre, with a line one pixel wide. */
void mk_draw_circle(MkImage *image, float radius, MkColor color, bool smooth);

/* Blends the colour over a rectangle. */
void mk_draw_box(MkImage *image, MkRect box, MkColor color);

/* Draws a mouse pointer `height` pixels tall with its tip at (x, y). It is amber if `pressed`. */
void mk_draw_pointer(MkImage *image, float x, float y, float height, bool pressed);
