#include "image/shapes.h"

#include "base/elementary_floats.h"

#include <math.h>

/* Plots the circle where it crosses one column, or one row if `transposed` is set. Each pixel is
 * plotted by either its column or its row, so none is blended twice. */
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
            const float coverage = smooth ? 1 - fabsf(mk_hypotf(u, v) - radius) : 1;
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

/* Returns the signed distance of a point from the edge of an arrowhead one unit tall. It is
 * positive inside. */
static float distance_inside_arrow(float x, float y) {
    const float in_notch = fmaxf((1 - y - x) * 0.707F, 0.7F - y);
    return fminf(fminf(x, (y - x) * 0.707F), in_notch);
}

void mk_draw_pointer(MkImage *image, float x, float y, float height, bool pressed) {
    const MkColor fill = pressed ? (MkColor){255, 190, 40, 255} : (MkColor){255, 255, 255, 255};
    const int reach = (int)height + 4;
    if (x < (float)-reach || y < (float)-reach || x > (float)image->width ||
        y > (float)image->height)
        return;
    for (int row = (int)y - 4; row < (int)y + reach; row++) {
        for (int column = (int)x - 4; column < (int)x + reach; column++) {
            const float inside = height * distance_inside_arrow(((float)column + 0.5F - x) / height,
                                                                ((float)row + 0.5F - y) / height);
            mk_image_blend(image, column, row, (MkColor){20, 20, 20, 255},
                           fminf(inside + 0.5F + height / 16, 1));
            mk_image_blend(image, column, row, fill, fminf(inside + 0.5F, 1));
        }
    }
}
