#include "render/gl/texture.h"

#include "base/limits.h"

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

/* An upload is identified by its image's content, because a later texture may reuse an address. */
typedef struct MkTextureUpload {
    uint64_t hash;
    GLuint name;
} Upload;

static bool bind_image(MkTextures *textures, const MkGl *gl, const MkTexture *texture,
                       MkDiag *diag) {
    const size_t count = textures->uploads.count;
    for (size_t i = 0; i < count; i++) {
        if (textures->uploads.items[i].hash == texture->hash) {
            gl->BindTexture(GL_TEXTURE_2D, textures->uploads.items[i].name);
            return true;
        }
    }
    /* With this many textures, most of them belong to earlier puppets. */
    if (count > MK_MAX_TEXTURES)
        mk_textures_free(textures, gl);
    Upload upload = {texture->hash, 0};
    mk_texture_fill(&upload.name, gl, &texture->image);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return mk_array_push(&textures->uploads, upload) || mk_fail_memory(diag);
}

bool mk_textures_bind(MkTextures *textures, const MkGl *gl, MkSampler sampler, MkDiag *diag) {
    if (!bind_image(textures, gl, sampler.texture, diag))
        return false;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                      sampler.clamps[0] ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                      sampler.clamps[1] ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    return true;
}

void mk_textures_free(MkTextures *textures, const MkGl *gl) {
    for (size_t i = 0; i < textures->uploads.count; i++)
        gl->DeleteTextures(1, &textures->uploads.items[i].name);
    mk_array_free(&textures->uploads);
}
