/* Shader programs, each compiled when it is first needed. */
#pragma once

#include "gl/functions.h"
#include "scene/style.h"

typedef struct MkProgram {
    GLuint name;
    GLint projection, perspective, light, far_side; /* uniforms */
} MkProgram;

/* The colour pass has one for each look. */
enum { MK_SHADINGS = MK_PASS_COUNT + 1 };

/* Zero is an empty set. */
typedef struct MkPrograms {
    MkProgram compiled[2][MK_SHADINGS]; /* for meshes, and for ray casting */
} MkPrograms;

const MkProgram *mk_programs_get(MkPrograms *programs, const MkGl *gl, const MkStyle *style,
                                 bool ray_cast, MkDiag *diag);
void mk_programs_free(MkPrograms *programs, const MkGl *gl);
