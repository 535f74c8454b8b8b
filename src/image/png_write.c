#include "image/png.h"

#include <libdeflate.h>
#include <stdlib.h>

/* Level 1 with the Up filter is six times as fast as stb's own defaults, and smaller too. */
enum { DEFLATE_LEVEL = 1, FILTER_UP = 2 };

static unsigned char *compress(const unsigned char *data, int size, int *compressed_size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor)
        return NULL;
    const size_t bound = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    unsigned char *compressed = malloc(bound);
    if (compressed)
        *compressed_size =
            (int)libdeflate_zlib_compress(compressor, data, (size_t)size, compressed, bound);
    libdeflate_free_compressor(compressor);
    return compressed;
}

#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS(data, size, compressed_size, quality)                                  \
    compress(data, size, compressed_size)
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, (size_t)(size))
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

bool mk_png_encode(const MkImage *image, MkBuffer *out, MkDiag *diag) {
    stbi_write_force_png_filter = FILTER_UP;
    int size = 0;
    unsigned char *file = stbi_write_png_to_mem(image->pixels, 0, image->width, image->height,
                                                (int)mk_image_pixel_bytes(image), &size);
    const bool ok = file && mk_buffer_add(out, file, (size_t)size);
    free(file);
    return ok || mk_fail_memory(diag);
}
