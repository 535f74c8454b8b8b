#include "gl/texture.h"

void mk_texture_fill(GLuint *texture, const MkGl *gl, const MkImage *image) {
    if (!*texture)
        gl->GenTextures(1, texture);
    gl->BindTexture(GL_TEXTURE_2D, *texture);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0,
                   image->format == MK_PIXELS_RGB ? GL_RGB : GL_RGBA, GL_UNSIGNED_BYTE,
                   image->pixels);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}
