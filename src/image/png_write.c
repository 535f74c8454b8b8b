#include "image/png.h"

#include "base/memory.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

/* On our pictures ISA-L is three times as fast as libdeflate's fastest level, and its files are
 * little larger. Rows are filtered in batches that stay in the cache until they are packed. */
enum { DEFLATE_LEVEL = 2, FILTER_UP = 2, BATCH_BYTES = 256 << 10, OUTPUT_STEP = 64 << 10 };

typedef struct Deflater {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
    uint8_t rows[]; /* each after the byte that names its filter */
} Deflater;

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

static void filter_rows(const MkImage *image, int first, int count, uint8_t *to) {
    const size_t size = (size_t)image->width * mk_image_pixel_bytes(image);
    for (int y = first; y < first + count; y++, to += size) {
        *to++ = FILTER_UP;
        if (y == 0)
            memcpy(to, image->pixels, size);
        else
            subtract(to, mk_image_at(image, 0, y), mk_image_at(image, 0, y - 1), size);
    }
}

static void drain(struct isal_zstream *stream, MkBuffer *out) {
    while (!out->failed && (stream->end_of_stream ? stream->internal_state.state != ZSTATE_END
                                                  : stream->avail_in > 0)) {
        stream->next_out = mk_buffer_extend(out, OUTPUT_STEP);
        stream->avail_out = OUTPUT_STEP;
        if (stream->next_out && isal_deflate(stream) == COMP_OK)
            mk_buffer_truncate(out, out->size - stream->avail_out);
        else
            out->failed = true;
    }
}

void mk_png_add_pixels(MkBuffer *out, const MkImage *image) {
    const size_t stride = (size_t)image->width * mk_image_pixel_bytes(image) + 1;
    const int batch = (int)(BATCH_BYTES / stride + 1);
    Deflater *deflater = malloc(sizeof *deflater + (size_t)batch * stride);
    out->failed |= !deflater;
    if (!deflater)
        return;
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = DEFLATE_LEVEL;
    stream->level_buf = deflater->workspace;
    stream->level_buf_size = sizeof deflater->workspace;
    stream->gzip_flag = IGZIP_ZLIB;
    for (int y = 0; y < image->height; y += batch) {
        const int count = image->height - y < batch ? image->height - y : batch;
        filter_rows(image, y, count, deflater->rows);
        stream->next_in = deflater->rows;
        stream->avail_in = (uint32_t)((size_t)count * stride);
        stream->end_of_stream = y + count == image->height;
        drain(stream, out);
    }
    free(deflater);
}

bool mk_png_encode(const MkImage *image, MkBuffer *out, MkDiag *diag) {
    mk_png_add_header(out, image);
    const size_t chunk = mk_png_begin_chunk(out, "IDAT");
    mk_png_add_pixels(out, image);
    mk_png_end_chunk(out, chunk);
    mk_png_end_chunk(out, mk_png_begin_chunk(out, "IEND"));
    return mk_buffer_check(out, diag);
}
