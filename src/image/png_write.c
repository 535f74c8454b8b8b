#include "image/png.h"

#include "image/deflate.h"
#include "image/png_stb.h"

#include <isa-l/crc.h>
#include <string.h>

enum { FILTER_UP = 2 };

/* In a file from stb, the pixels come after the signature, IHDR and the start of IDAT. They are
 * followed by IDAT's checksum and IEND. */
enum { BYTES_BEFORE_PIXELS = 8 + 25 + 8, BYTES_AFTER_PIXELS = 4 + 12 };

static void store_big_endian(void *place, uint32_t number) {
    const uint8_t bytes[] = {(uint8_t)(number >> 24), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 8), (uint8_t)number};
    memcpy(place, bytes, sizeof bytes);
}

void mk_png_add_number(MkBuffer *out, uint32_t number) {
    void *place = mk_buffer_extend(out, sizeof number);
    if (place)
        store_big_endian(place, number);
}

size_t mk_png_begin_chunk(MkBuffer *out, const char *type) {
    mk_png_add_number(out, 0);
    mk_buffer_puts(out, type);
    return out->size;
}

void mk_png_end_chunk(MkBuffer *out, size_t start) {
    if (out->failed)
        return;
    const size_t size = out->size - start;
    store_big_endian(out->data + start - 8, (uint32_t)size);
    mk_png_add_number(out, crc32_gzip_refl(0, (const uint8_t *)out->data + start - 4, size + 4));
}

void mk_png_add_header(MkBuffer *out, const MkImage *image) {
    const uint8_t depth_and_type[5] = {8, image->format == MK_PIXELS_RGB ? 2 : 6};
    mk_buffer_puts(out, "\x89PNG\r\n\x1A\n");
    const size_t chunk = mk_png_begin_chunk(out, "IHDR");
    mk_png_add_number(out, (uint32_t)image->width);
    mk_png_add_number(out, (uint32_t)image->height);
    mk_buffer_add(out, depth_and_type, sizeof depth_and_type);
    mk_png_end_chunk(out, chunk);
}

static void subtract(uint8_t *restrict to, const uint8_t *row, const uint8_t *above, size_t size) {
    enum { LANES = 32 }; /* compilers vectorise a loop of fixed length */
    size_t i = 0;
    for (; i + LANES <= size; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            to[i + lane] = (uint8_t)(row[i + lane] - above[i + lane]);
    for (; i < size; i++)
        to[i] = (uint8_t)(row[i] - above[i]);
}

static int rows_per_piece(const MkImage *image) {
    return (int)(MK_DEFLATE_PIECE_BYTES / ((size_t)image->width * mk_image_pixel_bytes(image)) + 1);
}

static void filter_piece(const void *context, size_t index, MkBuffer *rows) {
    const MkImage *image = context;
    const size_t size = (size_t)image->width * mk_image_pixel_bytes(image);
    const int most = rows_per_piece(image);
    const int first = (int)index * most;
    const int count = image->height - first < most ? image->height - first : most;
    uint8_t *to = mk_buffer_extend(rows, (size_t)count * (size + 1));
    for (int y = first; to && y < first + count; y++, to += size) {
        *to++ = FILTER_UP;
        if (y == 0)
            memcpy(to, image->pixels, size);
        else
            subtract(to, mk_image_at(image, 0, y), mk_image_at(image, 0, y - 1), size);
    }
}

static bool suits_stb(const MkImage *image) {
    return (int64_t)image->width * image->height <= MK_STB_MAX_PIXELS;
}

static void add_pixels_in_pieces(MkBuffer *out, const MkImage *image) {
    const int count = (image->height - 1) / rows_per_piece(image) + 1;
    mk_deflate_pieces(filter_piece, image, (size_t)count, out);
}

void mk_png_add_pixels(MkBuffer *out, const MkImage *image) {
    if (!suits_stb(image)) {
        add_pixels_in_pieces(out, image);
        return;
    }
    MkBuffer file = {0};
    mk_png_write_with_stb(image, &file);
    out->failed |= file.failed;
    if (!file.failed)
        mk_buffer_add(out, file.data + BYTES_BEFORE_PIXELS,
                      file.size - BYTES_BEFORE_PIXELS - BYTES_AFTER_PIXELS);
    mk_buffer_free(&file);
}

static void write_large_file(const MkImage *image, MkBuffer *out) {
    mk_png_add_header(out, image);
    const size_t chunk = mk_png_begin_chunk(out, "IDAT");
    add_pixels_in_pieces(out, image);
    mk_png_end_chunk(out, chunk);
    mk_png_end_chunk(out, mk_png_begin_chunk(out, "IEND"));
}

bool mk_png_encode(const MkImage *image, MkBuffer *out, MkDiag *diag) {
    if (suits_stb(image))
        mk_png_write_with_stb(image, out);
    else
        write_large_file(image, out);
    return mk_buffer_check(out, diag);
}
