#include "image/texture.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

static void premultiply(MkTexture *texture) {
    const MkImage *image = &texture->image;
    for (uint8_t *pixel = image->pixels; pixel < mk_image_at(image, 0, image->height); pixel += 4) {
        texture->has_alpha |= pixel[3] < 255;
        for (int channel = 0; pixel[3] < 255 && channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
    }
}

static bool decode(MkBytes file, const char *name, MkWhere where, MkImage *image, MkDiag *diag) {
    const stbi_uc *bytes = (const stbi_uc *)file.data;
    if (file.size < 4 ||
        (memcmp(bytes, "\x89PNG", 4) != 0 && memcmp(bytes, "\xFF\xD8\xFF", 3) != 0))
        return mk_fail(diag, "bad-texture", where,
                       "the texture '%s' is neither a PNG nor a JPEG file" MK_CURE "save it as one",
                       name);
    const bool has_size =
        stbi_info_from_memory(bytes, (int)file.size, &image->width, &image->height, NULL);
    if (has_size && (image->width > MK_MAX_TEXTURE_SIDE || image->height > MK_MAX_TEXTURE_SIDE))
        return mk_fail(diag, "texture-too-large", where,
                       "the texture '%s' is %dx%d, and may have at most %d pixels to a side" MK_CURE
                       "scale it down",
                       name, image->width, image->height, MK_MAX_TEXTURE_SIDE);
    image->format = MK_PIXELS_RGBA;
    image->pixels = has_size ? stbi_load_from_memory(bytes, (int)file.size, &image->width,
                                                     &image->height, &(int){0}, 4)
                             : NULL;
    if (!image->pixels && has_size && strcmp(stbi_failure_reason(), "outofmem") == 0)
        return mk_fail_memory(diag);
    return image->pixels ||
           mk_fail(diag, "bad-texture", where,
                   "the texture '%s' is damaged, cut short or far too large" MK_CURE
                   "save it again",
                   name);
}

MkTexture *mk_texture_decode(MkBytes file, const char *name, MkWhere where, MkDiag *diag) {
    MkTexture *texture = mk_alloc(1, sizeof *texture, diag);
    if (!texture || !decode(file, name, where, &texture->image, diag)) {
        free(texture);
        return NULL;
    }
    texture->hash = mk_hash_bytes(0, file.data, file.size);
    premultiply(texture);
    return texture;
}

void mk_texture_free(MkTexture *texture) {
    if (texture)
        mk_image_free(&texture->image);
    free(texture);
}
