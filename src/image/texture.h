/* Decodes the images that are used as textures. */
#pragma once

#include "image/image.h"

typedef struct MkTexture {
    /* The image is RGBA with premultiplied alpha, so that filtering leaves no fringe. */
    MkImage image;
    uint64_t hash;
    bool has_alpha;
} MkTexture;

/* Decodes the bytes of a PNG or JPEG file, or returns NULL. An error is reported at `where`, the
 * place in the input that names the texture. */
MkTexture *mk_texture_decode(MkBytes file, const char *name, MkWhere where, MkDiag *diag);
void mk_texture_free(MkTexture *texture);
