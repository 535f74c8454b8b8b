/* Shader programs, each compiled when it is first needed. */
#pragma once

#include "render/frame.h"
#include "render/gl/functions.h"

/* Bits. A run pays for only those that it uses. */
typedef enum MkExtras {
    MK_WITH_FINISH = 1,
    MK_WITH_TEXTURE = 2,
    MK_WITH_SWAY = 4,
    MK_SEE_THROUGH = 8,
    MK_BLENDS = 16,
    MK_UNLIT = 32,
    MK_MATTE = 64,
} MkExtras;

/* All that a program is compiled for. */
typedef struct MkVariant {
    MkTechnique technique;
    MkPass pass;
    MkLook look;
    MkProjection projection;
    MkCull cull; /* only the culling of front faces counts, and only for rays */
    unsigned extras;
    unsigned lights, lamps; /* how many, and a bit for each that is not a sun */
} MkVariant;

typedef struct MkProgram {
    MkVariant variant;
    GLuint name;
    GLint projection, light, ambient, light_places, light_colors; /* uniforms */
} MkProgram;

/* Zero is an empty set. */
typedef struct MkPrograms {
    MK_ARRAY(MkProgram) compiled;
} MkPrograms;

bool mk_programs_get(MkPrograms *programs, const MkGl *gl, MkVariant variant, MkProgram *program,
                     MkDiag *diag);
void mk_programs_free(MkPrograms *programs, const MkGl *gl);
