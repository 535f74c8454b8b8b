/* Images on the GL side. */
#pragma once

#include "image/texture.h"
#include "render/gl/functions.h"

/* Fills the texture, making it if it is 0, and leaves it bound. Its top row comes first. */
void mk_texture_fill(GLuint *texture, const MkGl *gl, const MkImage *image);

/* Each surface's texture, uploaded when it is first needed. Zero is an empty store. */
typedef struct MkTextures {
    MK_ARRAY(struct MkTextureUpload) uploads;
} MkTextures;

typedef struct MkSampler {
    const MkTexture *texture;
    bool clamps[2]; /* along u and v; else an edge is blended with the one opposite */
} MkSampler;

bool mk_textures_bind(MkTextures *textures, const MkGl *gl, MkSampler sampler, MkDiag *diag);
void mk_textures_free(MkTextures *textures, const MkGl *gl);
