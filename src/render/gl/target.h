/* A target is an off-screen framebuffer with colour and depth. */
#pragma once

#include "image/image.h"
#include "render/gl/functions.h"

/* A zeroed target is ready for use. Its GL objects are created when it is first bound. */
typedef struct MkTarget {
    GLuint framebuffer;
    GLuint storage[2]; /* colour and depth */
    MkSize size;
} MkTarget;

/* Binds the target, and resizes it to exactly this size. `format` must be the same each time.
 * Returns false if GL cannot make such a framebuffer. */
bool mk_target_bind(MkTarget *target, const MkGl *gl, MkSize size, GLenum format);
void mk_target_free(MkTarget *target, const MkGl *gl);

/* Returns the longest side that GL allows a target to have, in samples. */
int mk_target_limit(const MkGl *gl);
