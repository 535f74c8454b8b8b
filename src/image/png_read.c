#include "image/png.h"

#include "base/limits.h"
#include "base/source.h"

#include <stb/stb_image.h>
#include <string.h>

static bool fail_to_decode(const char *path, MkDiag *diag) {
    const char *reason = stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0)
        return mk_fail_memory(diag);
    return mk_fail(diag, "bad-png", MK_IN_FILE(path),
                   "this PNG is damaged or cut short" MK_CURE "make it again, or restore it");
}

bool mk_png_decode(MkBytes file, const char *path, MkImage *image, MkDiag *diag) {
    static const char signature[] = "\x89PNG\r\n\x1A\n";
    static const char large_file_pointer[] = "version https://git-lfs";
    if (strncmp(file.data, large_file_pointer, sizeof large_file_pointer - 1) == 0)
        return mk_fail(diag, "bad-png", MK_IN_FILE(path),
                       "this is a Git LFS pointer, not the picture" MK_CURE "run 'git lfs pull'");
    if (strncmp(file.data, signature, sizeof signature - 1) != 0)
        return mk_fail(diag, "bad-png", MK_IN_FILE(path),
                       "this is not a PNG file" MK_CURE "save it as PNG");

    const stbi_uc *bytes = (const stbi_uc *)file.data;
    int width = 0;
    int height = 0;
    int channels = 0;
    if (!stbi_info_from_memory(bytes, (int)file.size, &width, &height, &channels))
        return fail_to_decode(path, diag);
    if ((int64_t)width * height > MK_MAX_PICTURE_PIXELS)
        return mk_fail(diag, "picture-too-large", MK_IN_FILE(path),
                       "%dx%d is more than %d pixels" MK_CURE "use a smaller picture", width,
                       height, MK_MAX_PICTURE_PIXELS);
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)file.size, &width, &height, &channels, 4);
    if (!pixels)
        return fail_to_decode(path, diag);
    *image = (MkImage){width, height, MK_PIXELS_RGBA, pixels};
    return true;
}

bool mk_png_decode_low_bytes(MkBytes file, MkImage *image, MkDiag *diag) {
    MkSize size = {0};
    uint16_t *wide = stbi_load_16_from_memory((const stbi_uc *)file.data, (int)file.size,
                                              &size.width, &size.height, &(int){0}, 4);
    const bool ok =
        wide ? mk_image_reshape(image, size, MK_PIXELS_RGBA, diag) : mk_fail_memory(diag);
    for (size_t i = 0; ok && i < (size_t)size.width * (size_t)size.height * 4; i++)
        image->pixels[i] = (uint8_t)wide[i];
    stbi_image_free(wide);
    return ok;
}

bool mk_png_load(const char *path, MkImage *image, MkDiag *diag) {
    MkBuffer file = {0};
    const bool ok = mk_source_read(path, MK_SOURCE_PICTURE, &file, diag) &&
                    mk_png_decode(mk_buffer_bytes(&file), path, image, diag);
    mk_buffer_free(&file);
    return ok;
}
