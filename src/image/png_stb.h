/* Our private build of stb_image_write. Debian's shared one cannot be given another compressor. */
#pragma once

#include "image/image.h"

/* stb filters a whole copy of the picture, and counts its bytes in an int. Beyond this size that
 * copy would cost too much memory. */
enum { MK_STB_MAX_PIXELS = 4096 * 4096 };

/* Appends an RGB or RGBA image as a PNG file, whose only chunks are IHDR, one IDAT and IEND. A
 * failure sets `out->failed`. */
void mk_png_write_with_stb(const MkImage *image, MkBuffer *out);
