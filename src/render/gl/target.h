/* A framebuffer of our own, with colour and depth. */
#pragma once

#include "image/image.h"
#include "render/gl/functions.h"

/* Zero is one that is not made yet. */
typedef struct MkTarget {
    GLuint framebuffer;
    GLuint storage[2]; /* colour and depth */
    MkSize size;
} MkTarget;

/* Binds it, at exactly this size. `format` must be the same each time. False if GL refuses. */
bool mk_target_bind(MkTarget *target, const MkGl *gl, MkSize size, GLenum format);
void mk_target_free(MkTarget *target, const MkGl *gl);

/* The longest side that GL allows. */
int mk_target_limit(const MkGl *gl);
