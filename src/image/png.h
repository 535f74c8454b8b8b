/* Reads and writes PNG files. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

/* Appends an RGB or RGBA image as a PNG file. */
bool mk_png_encode(const MkImage *image, MkBuffer *out, MkDiag *diag);

/* These write a file chunk by chunk, as APNG needs. mk_png_end_chunk takes what mk_png_begin_chunk
 * returned. */
void mk_png_add_header(MkBuffer *out, const MkImage *image);
size_t mk_png_begin_chunk(MkBuffer *out, const char *type);
void mk_png_add_number(MkBuffer *out, uint32_t number);
void mk_png_add_pixels(MkBuffer *out, const MkImage *image);
void mk_png_end_chunk(MkBuffer *out, size_t start);

/* Reads any PNG into an empty image, as RGBA. `path` is for the message. */
bool mk_png_decode(MkBytes file, const char *path, MkImage *image, MkDiag *diag);

/* Decodes the low byte of each 16-bit channel, from a file that mk_png_decode has already accepted.
 * In an 8-bit PNG the low bytes equal the high bytes. */
bool mk_png_decode_low_bytes(MkBytes file, MkImage *image, MkDiag *diag);

/* Reads a file or stdin, and decodes it as mk_png_decode does. */
bool mk_png_load(const char *path, MkImage *image, MkDiag *diag);
