/* The build compiles this file alone at -O3, where the compiler vectorises stb's filter. */
#include "image/png_stb.h"

#include "base/memory.h"
#include "base/vector_registers.h"
#include "image/deflate.h"

#include <isa-l/crc.h>

/* stb frees the result with free(). */
static uint8_t *compress(uint8_t *bytes, int size, int *compressed_size) {
    MkBuffer out = {0};
    mk_deflate(bytes, (size_t)size, &out);
    if (out.failed)
        mk_buffer_free(&out);
    *compressed_size = (int)out.size;
    return (uint8_t *)out.data;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS(bytes, size, compressed_size, level)                                   \
    ((void)(level), compress(bytes, size, compressed_size))
#define STBIW_MALLOC(size) mk_alloc_huge_pages((size_t)(size))
#define STBIW_REALLOC(block, size) realloc(block, size)
#define STBIW_FREE(block) free(block)
#define STBIW_CRC32(bytes, size) crc32_gzip_refl(0, bytes, (uint64_t)(size))
#include <stb/stb_image_write.h>

enum { FILTER_UP = 2 };

static void append(void *out, void *bytes, int size) {
    mk_buffer_add(out, bytes, (size_t)size);
}

void mk_png_write_with_stb(const MkImage *image, MkBuffer *out) {
    /* Otherwise stb would try all five filters on each row. */
    stbi_write_force_png_filter = FILTER_UP;
    if (!stbi_write_png_to_func(append, out, image->width, image->height,
                                (int)mk_image_pixel_bytes(image), image->pixels, 0))
        out->failed = true;
    mk_clear_vector_registers();
}
