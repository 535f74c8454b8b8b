#include "image/image.h"

#include "base/integers.h"
#include "base/limits.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool mk_color_parse(const char *text, MkColor *color) {
    const char *digits = text + (text[0] == '#');
    *color = (MkColor){0};
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return strcasecmp(text, "transparent") == 0;
    const unsigned long rgb = strtoul(digits, NULL, 16);
    *color = (MkColor){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}

MkPhrase mk_color_name(MkColor color) {
    return color.a ? mk_phrase("#%02x%02x%02x", color.r, color.g, color.b)
                   : mk_phrase("transparent");
}

bool mk_size_is_allowed(int64_t width, int64_t height) {
    return width <= MK_MAX_PICTURE_SIDE && height <= MK_MAX_PICTURE_SIDE &&
           width * height <= MK_MAX_PICTURE_PIXELS;
}

bool mk_image_reshape(MkImage *image, MkSize size, MkPixelFormat format, MkDiag *diag) {
    if (image->pixels && image->width == size.width && image->height == size.height &&
        image->format == format)
        return true;
    mk_image_free(image);
    MkImage shaped = {size.width, size.height, format, NULL};
    shaped.pixels =
        malloc((size_t)size.width * (size_t)size.height * mk_image_pixel_bytes(&shaped));
    if (!shaped.pixels)
        return mk_fail_memory(diag);
    *image = shaped;
    return true;
}

void mk_image_free(MkImage *image) {
    free(image->pixels);
    *image = (MkImage){0};
}

size_t *mk_count_ids(const MkImage *ids, const uint8_t *mask, size_t count, MkDiag *diag) {
    size_t *areas = mk_alloc(count, sizeof *areas, diag);
    for (int y = 0; areas && y < ids->height; y++) {
        for (int x = 0; x < ids->width; x++) {
            const uint32_t id = mk_image_id(ids, x, y);
            if (id > 0 && id <= count &&
                (!mask || mask[(size_t)y * (size_t)ids->width + (size_t)x]))
                areas[id - 1]++;
        }
    }
    return areas;
}

float mk_image_float(const MkImage *image, int x, int y) {
    float value;
    memcpy(&value, mk_image_at(image, x, y), sizeof value);
    return value;
}

MkRect mk_rect_intersect(MkRect a, MkRect b) {
    const int x = mk_max_int(a.x, b.x);
    const int y = mk_max_int(a.y, b.y);
    const MkRect both = {x, y, mk_min_int(a.x + a.width, b.x + b.width) - x,
                         mk_min_int(a.y + a.height, b.y + b.height) - y};
    return mk_rect_is_empty(both) ? (MkRect){0} : both;
}

MkRect mk_rect_union(MkRect a, MkRect b) {
    if (mk_rect_is_empty(a) || mk_rect_is_empty(b))
        return mk_rect_is_empty(a) ? b : a;
    const int x = mk_min_int(a.x, b.x);
    const int y = mk_min_int(a.y, b.y);
    return (MkRect){x, y, mk_max_int(a.x + a.width, b.x + b.width) - x,
                    mk_max_int(a.y + a.height, b.y + b.height) - y};
}

static void fill(MkImage *image, MkRect area, MkColor color) {
    if (mk_rect_is_empty(area))
        return;
    const size_t pixel = mk_image_pixel_bytes(image);
    const size_t row = (size_t)area.width * pixel;
    uint8_t *first = mk_image_at(image, area.x, area.y);
    memcpy(first, &color, pixel);
    for (size_t done = pixel; done < row; done *= 2)
        memcpy(first + done, first, done < row - done ? done : row - done);
    for (int y = 1; y < area.height; y++)
        memcpy(mk_image_at(image, area.x, area.y + y), first, row);
}

void mk_image_clear(MkImage *image, MkColor color) {
    fill(image, (MkRect){0, 0, image->width, image->height}, color);
}

void mk_image_clear_around(MkImage *image, MkRect kept, MkColor color) {
    kept = mk_rect_intersect(kept, (MkRect){0, 0, image->width, image->height});
    const int right = kept.x + kept.width;
    const int bottom = kept.y + kept.height;
    fill(image, (MkRect){0, 0, image->width, kept.y}, color);
    fill(image, (MkRect){0, kept.y, kept.x, kept.height}, color);
    fill(image, (MkRect){right, kept.y, image->width - right, kept.height}, color);
    fill(image, (MkRect){0, bottom, image->width, image->height - bottom}, color);
}

void mk_image_paste(MkImage *image, const MkImage *source, int x, int y) {
    const size_t pixel = mk_image_pixel_bytes(image);
    for (int row = 0; row < source->height; row++) {
        uint8_t *to = mk_image_at(image, x, y + row);
        if (source->format == image->format) {
            memcpy(to, mk_image_at(source, 0, row), (size_t)source->width * pixel);
            continue;
        }
        for (int column = 0; column < source->width; column++, to += pixel) {
            const MkColor color = mk_image_color(source, column, row);
            memcpy(to, &color, pixel);
        }
    }
}

void mk_image_blend(MkImage *image, int x, int y, MkColor color, float coverage) {
    const float over = coverage * (float)color.a / 255;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height || over <= 0)
        return;
    uint8_t *pixel = mk_image_at(image, x, y);
    const float under = (1 - over) * (float)mk_image_color(image, x, y).a / 255;
    const uint8_t channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lroundf(((float)channels[i] * over + (float)pixel[i] * under) /
                                    (over + under));
    if (image->format == MK_PIXELS_RGBA)
        pixel[3] = (uint8_t)lroundf((over + under) * 255);
}
