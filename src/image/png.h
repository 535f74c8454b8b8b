/* PNG files. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

/* Appends an RGB or RGBA image as a PNG file. */
bool mk_png_encode(const MkImage *image, MkBuffer *out, MkDiag *diag);

/* Reads any PNG into an empty image, as RGBA. `path` is for the message. */
bool mk_png_decode(MkBytes file, const char *path, MkImage *image, MkDiag *diag);

/* The same, from a file or stdin. */
bool mk_png_load(const char *path, MkImage *image, MkDiag *diag);
