/* Images on the GL side. */
#pragma once

#include "gl/functions.h"
#include "image/image.h"

/* Fills the texture, making it if it is 0, and leaves it bound. Its top row comes first. */
void mk_texture_fill(GLuint *texture, const MkGl *gl, const MkImage *image);
