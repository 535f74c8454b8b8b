/* Uploads images as GL textures. */
#pragma once

#include "image/texture.h"
#include "render/gl/functions.h"

/* Uploads an image, top row first, and leaves the texture bound. Creates the texture if `*texture`
 * is 0. */
void mk_texture_fill(GLuint *texture, const MkGl *gl, const MkImage *image);

/* This is a cache of materials' textures, each uploaded when it is first needed. A zeroed one is
 * empty and ready for use. */
typedef struct MkTextures {
    MK_ARRAY(struct MkTextureUpload) uploads;
} MkTextures;

typedef struct MkSampler {
    const MkTexture *texture;
    bool clamps[2]; /* for u and v: true clamps to the edge, and false repeats */
} MkSampler;

bool mk_textures_bind(MkTextures *textures, const MkGl *gl, MkSampler sampler, MkDiag *diag);
void mk_textures_free(MkTextures *textures, const MkGl *gl);
