/* Decodes the picture formats that stb_image reads, for use as textures. */
#pragma once

#include "image/image.h"

/* Returns whether the path ends as the names of such files do. */
bool mk_texture_has_known_extension(const char *path);

/* Fills an empty image with RGBA pixels. A NUL must follow the file's bytes. An error is reported
 * at `where`, the place in the input that names the texture. */
bool mk_texture_file_decode(MkBytes file, const char *name, MkWhere where, MkImage *image,
                            MkDiag *diag);
