#include "image/shapes.h"

#include <math.h>

/* Plots the circle where it crosses one column, or with `transposed` one row. Each pixel belongs to
 * only one of the two, so none is blended twice. */
static void plot_crossing(MkImage *image, int along, float radius, MkColor color, bool smooth,
                          bool transposed) {
    const float u = (float)along + 0.5F - (float)(transposed ? image->height : image->width) / 2;
    const float middle = (float)(transposed ? image->width : image->height) / 2;
    if (fabsf(u) > radius)
        return;
    for (int side = -1; side <= 1; side += 2) {
        const int nearest = (int)floorf(middle + (float)side * sqrtf(radius * radius - u * u));
        for (int across = nearest - smooth; across <= nearest + smooth; across++) {
            const float v = (float)across + 0.5F - middle;
            if (transposed ? fabsf(u) >= fabsf(v) : fabsf(u) > fabsf(v))
                continue;
            const float coverage = smooth ? 1 - fabsf(hypotf(u, v) - radius) : 1;
            mk_image_blend(image, transposed ? across : along, transposed ? along : across, color,
                           coverage);
        }
    }
}

void mk_draw_circle(MkImage *image, float radius, MkColor color, bool smooth) {
    for (int x = 0; x < image->width; x++)
        plot_crossing(image, x, radius, color, smooth, false);
    for (int y = 0; y < image->height; y++)
        plot_crossing(image, y, radius, color, smooth, true);
}

void mk_draw_box(MkImage *image, MkRect box, MkColor color) {
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            mk_image_blend(image, x, y, color, 1);
}
