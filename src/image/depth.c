#include "image/depth.h"

#include <math.h>
#include <string.h>

enum { FARTHEST_GREY = 48 };

bool mk_depth_encode_pfm(const MkImage *depth, MkBuffer *out, MkDiag *diag) {
    const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    mk_buffer_printf(out, "Pf\n%d %d\n%s\n", depth->width, depth->height,
                     little_endian ? "-1.0" : "1.0");
    for (int y = depth->height - 1; y >= 0; y--)
        mk_buffer_add(out, mk_image_at(depth, 0, y), (size_t)depth->width * sizeof(float));
    return mk_buffer_check(out, diag);
}

static void find_range(const MkImage *depth, float *nearest, float *farthest) {
    *nearest = INFINITY;
    *farthest = 0;
    for (int y = 0; y < depth->height; y++) {
        for (int x = 0; x < depth->width; x++) {
            const float distance = mk_image_float(depth, x, y);
            if (distance > 0 && distance < *nearest)
                *nearest = distance;
            if (distance > *farthest)
                *farthest = distance;
        }
    }
}

bool mk_depth_to_grey(const MkImage *depth, MkImage *grey, MkDiag *diag) {
    if (!mk_image_reshape(grey, (MkSize){depth->width, depth->height}, MK_PIXELS_RGB, diag))
        return false;
    float nearest;
    float farthest;
    find_range(depth, &nearest, &farthest);
    /* The range has a lower limit, because the depths of a surface that faces the eye differ only
     * by rounding errors, which should not be magnified. */
    const float range = fmaxf(farthest - nearest, farthest * 1e-3F);
    for (int y = 0; y < depth->height; y++) {
        for (int x = 0; x < depth->width; x++) {
            const float distance = mk_image_float(depth, x, y);
            const long shade =
                distance > 0 ? 255 - lroundf((distance - nearest) / range * (255 - FARTHEST_GREY))
                             : 0;
            memset(mk_image_at(grey, x, y), (int)shade, 3);
        }
    }
    return true;
}
