/* From the files of shaders/ to a program, by way of the user's cache. */
#pragma once

#include "base/diag.h"
#include "render/gl/functions.h"

enum { MK_MOST_SHADER_FILES = 4 };

/* Each stage joins files of shaders/, by name. Some may be NULL. */
typedef struct MkProgramSource {
    const char *defines;
    const char *vertex[MK_MOST_SHADER_FILES], *fragment[MK_MOST_SHADER_FILES];
} MkProgramSource;

/* 0 if the driver rejects it. */
GLuint mk_program_link(const MkGl *gl, const MkProgramSource *source, MkDiag *diag);
