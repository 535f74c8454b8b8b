#include "image/resolve.h"

#include "base/integers.h"
#include "base/limits.h"
#include "base/simd_records.h"

#include <string.h>

/* Returns the means of LANES squares of 2x2 opaque samples. Each channel's sum fits 16 bits, and no
 * division is needed. */
INLINE Words means_of_squares(const uint8_t *upper, const uint8_t *lower) {
    Shorts red_blue = {0};
    Shorts green_alpha = {0};
#pragma GCC unroll 2
    for (int row = 0; row < 2; row++) {
        const uint8_t *samples = row == 0 ? upper : lower;
        const Unzipped pairs = unzipped(load(samples), load(samples + sizeof(Ints)));
        red_blue += ((Shorts)pairs.even & 255) + ((Shorts)pairs.odd & 255);
        green_alpha += ((Shorts)pairs.even >> 8) + ((Shorts)pairs.odd >> 8);
    }
    return (Words)((red_blue + 2) >> 2 | (green_alpha + 2) >> 2 << 8);
}

/* Handles the usual cases, of RGB pixels with one sample or with four. The row must be at least a
 * vector wide, and its last vector may overlap the one before. */
INLINE void resolve_opaque_row(uint8_t *to, const uint8_t *samples, size_t width, int aa) {
    for (size_t next = 0; next < width; next += LANES) {
        const size_t x = next + LANES <= width ? next : width - LANES;
        store_low_three_bytes(
            to + x * 3, aa == 1 ? (Words)load(samples + x * 4)
                                : means_of_squares(samples + x * 8, samples + (width + x) * 8));
    }
}

static void copy_row(uint8_t *to, const uint8_t *samples, size_t width, size_t pixel_bytes) {
    if (pixel_bytes == 4)
        memcpy(to, samples, width * 4);
    for (size_t x = 0; pixel_bytes == 3 && x < width; x++)
        memcpy(to + x * 3, samples + x * 4, 3);
}

/* Colour is weighted by alpha, which keeps transparent edges free of a fringe. */
static void average_row(uint8_t *to, const uint8_t *samples, size_t width, size_t pixel_bytes,
                        size_t aa) {
    _Static_assert(MK_MAX_AA * MK_MAX_AA * 255 <= UINT16_MAX, "the sums must fit");
    const unsigned sample_count = (unsigned)(aa * aa);
    for (size_t x = 0; x < width; x++, to += pixel_bytes) {
        uint16_t sums[4] = {0};
        for (size_t row = 0; row < aa; row++) {
            const uint8_t *sample = samples + (row * width + x) * aa * 4;
            for (size_t column = 0; column < aa; column++, sample += 4)
                for (size_t channel = 0; channel < 4; channel++)
                    sums[channel] += sample[channel];
        }
        const unsigned alpha = sums[3] > 0 ? sums[3] : 1;
        for (size_t channel = 0; channel < 3; channel++)
            to[channel] =
                (uint8_t)mk_min_int((int)((sums[channel] * 255U + alpha / 2) / alpha), 255);
        if (pixel_bytes == 4)
            to[3] = (uint8_t)((sums[3] + sample_count / 2) / sample_count);
    }
}

void mk_this_kernel(mk_image_resolve)(MkImage *image, MkRect area, const uint8_t *samples, int aa,
                                      bool blended) {
    const size_t width = (size_t)area.width;
    const size_t stride = width * (size_t)(aa * aa) * 4;
    for (int y = area.y + area.height - 1; y >= area.y; y--, samples += stride) {
        uint8_t *row = mk_image_at(image, area.x, y);
        if (aa <= 2 && image->format == MK_PIXELS_RGB && width >= LANES)
            resolve_opaque_row(row, samples, width, aa);
        else if (aa > 1 || (blended && image->format == MK_PIXELS_RGBA))
            average_row(row, samples, width, mk_image_pixel_bytes(image), (size_t)aa);
        else
            copy_row(row, samples, width, mk_image_pixel_bytes(image));
    }
}

/* Returns the sums of a pixel's samples in 16 bits each: red lowest, then blue, green and alpha. */
static inline uint64_t sum_of_samples(const uint8_t *samples, size_t stride, size_t aa) {
    uint64_t sums = 0;
    for (size_t row = 0; row < aa; row++) {
        for (size_t column = 0; column < aa; column++) {
            uint32_t sample;
            memcpy(&sample, samples + row * stride + column * 4, sizeof sample);
            sums += (sample | (uint64_t)sample << 24) & 0x00FF00FF00FF00FF;
        }
    }
    return sums;
}

static inline void lay_row_over(uint8_t *to, const uint8_t *samples, size_t width,
                                size_t pixel_bytes, size_t aa) {
    static const int shifts[] = {0, 32, 16};
    const uint32_t count = (uint32_t)(aa * aa);
    for (size_t x = 0; x < width; x++, to += pixel_bytes) {
        const uint64_t sums = sum_of_samples(samples + x * aa * 4, width * aa * 4, aa);
        const uint32_t alpha = (uint32_t)(sums >> 48);
        if (alpha == 0)
            continue;
        /* Both weights are out of 255 * 255 * count. */
        const uint32_t under = (255 * count - alpha) * (pixel_bytes == 4 ? to[3] : 255);
        const uint32_t total = 255 * alpha + under;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            const uint32_t sum = (uint32_t)(sums >> shifts[i]) & 0xFFFF;
            const uint32_t mean = alpha == 255 * count
                                      ? (sum + count / 2) / count
                                      : (255 * 255 * sum + to[i] * under + total / 2) / total;
            to[i] = (uint8_t)mk_min_int((int)mean, 255);
        }
        if (pixel_bytes == 4)
            to[3] = (uint8_t)((total + 255 * count / 2) / (255 * count));
    }
}

void mk_this_kernel(mk_image_resolve_over)(MkImage *image, MkRect area, const uint8_t *samples,
                                           int aa) {
    const size_t width = (size_t)area.width;
    const size_t bytes = mk_image_pixel_bytes(image);
    const size_t stride = width * (size_t)(aa * aa) * 4;
    for (int y = area.y + area.height - 1; y >= area.y; y--, samples += stride) {
        uint8_t *row = mk_image_at(image, area.x, y);
        /* The usual counts are spelled out, so that the compiler unrolls their loops. */
        if (aa == 1)
            lay_row_over(row, samples, width, bytes, 1);
        else if (aa == 2)
            lay_row_over(row, samples, width, bytes, 2);
        else
            lay_row_over(row, samples, width, bytes, (size_t)aa);
    }
}
