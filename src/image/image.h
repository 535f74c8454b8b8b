/* Images in memory. Rows are stored from the top down, with no padding. */
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef struct MkSize {
    int width, height;
} MkSize;

/* A rectangle of pixels, measured from the top left. It is empty if either side is 0. */
typedef struct MkRect {
    int x, y, width, height;
} MkRect;

/* Alpha is straight, not premultiplied. */
typedef struct MkColor {
    uint8_t r, g, b, a;
} MkColor;

static inline bool mk_colors_equal(MkColor a, MkColor b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/* Accepts "#rrggbb", "rrggbb" or "transparent". */
bool mk_color_parse(const char *text, MkColor *color);
MkPhrase mk_color_name(MkColor color);

typedef enum MkPixelFormat { MK_PIXELS_RGB, MK_PIXELS_RGBA, MK_PIXELS_FLOAT } MkPixelFormat;

/* A zeroed image is empty. */
typedef struct MkImage {
    int width, height;
    MkPixelFormat format;
    uint8_t *pixels;
} MkImage;

/* Returns whether this size is within the limits for a picture. */
bool mk_size_is_allowed(int64_t width, int64_t height);

/* Gives the image this size and format, reusing its memory where it can. The pixels are not set. */
bool mk_image_reshape(MkImage *image, MkSize size, MkPixelFormat format, MkDiag *diag);
void mk_image_free(MkImage *image);

static inline size_t mk_image_pixel_bytes(const MkImage *image) {
    return image->format == MK_PIXELS_RGB ? 3 : 4;
}

static inline uint8_t *mk_image_at(const MkImage *image, int x, int y) {
    return image->pixels +
           ((size_t)y * (size_t)image->width + (size_t)x) * mk_image_pixel_bytes(image);
}

static inline MkColor mk_image_color(const MkImage *image, int x, int y) {
    const uint8_t *pixel = mk_image_at(image, x, y);
    return (MkColor){pixel[0], pixel[1], pixel[2],
                     (uint8_t)(image->format == MK_PIXELS_RGBA ? pixel[3] : 255)};
}

/* Returns the part number that a pixel of the id pass encodes. */
static inline uint32_t mk_image_id(const MkImage *image, int x, int y) {
    const uint8_t *pixel = mk_image_at(image, x, y);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

/* Counts the pixels of an id pass that hold each number from 1 to `count`; the count for number n
 * is at index n - 1. If `mask` is not NULL, only pixels where it is nonzero are counted. The caller
 * frees the result. */
size_t *mk_count_ids(const MkImage *ids, const uint8_t *mask, size_t count, MkDiag *diag);

float mk_image_float(const MkImage *image, int x, int y);

static inline MkRect mk_rect_of(MkSize size) {
    return (MkRect){0, 0, size.width, size.height};
}

static inline bool mk_rect_is_empty(MkRect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static inline MkRect mk_rect_grown(MkRect rect, int margin) {
    return (MkRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                    rect.height + 2 * margin};
}

MkRect mk_rect_intersect(MkRect a, MkRect b);
MkRect mk_rect_union(MkRect a, MkRect b);

/* Sets every pixel. A transparent black sets a float image to 0. */
void mk_image_clear(MkImage *image, MkColor color);
/* Clears all but the pixels in `kept`. */
void mk_image_clear_around(MkImage *image, MkRect kept, MkColor color);

/* Copies `source` with its top left corner at (x, y). All of it must fit inside `image`. */
void mk_image_paste(MkImage *image, const MkImage *source, int x, int y);

/* Blends `color` over a pixel with a coverage from 0 to 1. A pixel outside the image is ignored. */
void mk_image_blend(MkImage *image, int x, int y, MkColor color, float coverage);
