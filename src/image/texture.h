/* Pictures that lie on surfaces. */
#pragma once

#include "image/image.h"

typedef struct MkTexture {
    MkImage image; /* RGBA, with the colour multiplied by the alpha so that filtering leaves no
                      fringe */
    uint64_t hash;
    bool has_alpha;
} MkTexture;

/* From a PNG or JPEG file's bytes. A fault is reported at `where`, which names it. */
MkTexture *mk_texture_decode(MkBytes file, const char *name, MkWhere where, MkDiag *diag);
void mk_texture_free(MkTexture *texture);
