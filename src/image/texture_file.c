#include "image/texture_file.h"

#include "base/limits.h"
#include "base/path.h"

#include <ctype.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <string.h>

bool mk_texture_has_known_extension(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".tga",
                                             ".bmp", ".dib", ".gif",  ".psd", ".hdr",  ".pic",
                                             ".ppm", ".pgm", ".pnm",  NULL};
    return mk_word_index(extensions, mk_path_extension(path)) >= 0;
}

static bool starts_with(MkBytes file, const char *signature) {
    return strncmp(file.data, signature, strlen(signature)) == 0;
}

/* In most formats, stb makes up zeros for what is missing from a file that is cut short, and in an
 * HDR file some versions then loop for ever. So it reads a stream in which ones follow the file,
 * enough of them to end the longest row. */
enum { PADDING_BYTES = 16 * MK_MAX_TEXTURE_SIDE };

typedef struct PaddedFile {
    MkBytes file;
    size_t position;
} PaddedFile;

static ssize_t read_padded(void *cookie, char *bytes, size_t wanted) {
    PaddedFile *padded = cookie;
    const bool is_in_file = padded->position < padded->file.size;
    const size_t end = padded->file.size + (is_in_file ? 0 : PADDING_BYTES);
    const size_t left = padded->position < end ? end - padded->position : 0;
    const size_t count = wanted < left ? wanted : left;
    if (is_in_file)
        memcpy(bytes, padded->file.data + padded->position, count);
    else
        memset(bytes, 1, count);
    padded->position += count;
    return (ssize_t)count;
}

static int seek_padded(void *cookie, off64_t *offset, int whence) {
    PaddedFile *padded = cookie;
    *offset += whence == SEEK_CUR ? (off64_t)padded->position : 0;
    if (whence == SEEK_END || *offset < 0)
        return -1;
    padded->position = (size_t)*offset;
    return 0;
}

/* stb ignores the value that stands for white in a PNM file. That is the header's last word, and
 * one space parts it from the samples. */
static void scale_pnm(const char *samples, const MkImage *image) {
    const char *word = samples - 1;
    while (isdigit((unsigned char)word[-1]))
        word--;
    const long white = strtol(word, NULL, 10);
    const size_t size = (size_t)image->width * (size_t)image->height * 4;
    for (size_t i = 0; white > 0 && white < 255 && i < size; i++)
        image->pixels[i] =
            (uint8_t)(image->pixels[i] < white ? image->pixels[i] * 255L / white : 255);
}

/* Leaves the image empty if the file is damaged, and fails only if memory runs out. */
static bool load_whole_picture(MkBytes file, MkImage *image, MkDiag *diag) {
    PaddedFile padded = {file, 0};
    FILE *stream = fopencookie(&padded, "r",
                               (cookie_io_functions_t){.read = read_padded, .seek = seek_padded});
    if (!stream)
        return mk_fail_memory(diag);
    int channels = 0;
    image->pixels = stbi_load_from_file(stream, &image->width, &image->height, &channels, 4);
    const char *reason = image->pixels ? NULL : stbi_failure_reason();
    /* stb leaves the stream just after the picture. A PNG may lack the checksum of its end marker.
     */
    if (ftell(stream) > (long)file.size + (starts_with(file, "\x89PNG") ? 4 : 0))
        mk_image_free(image);
    const long samples_at = ftell(stream) - (long)image->width * image->height * channels;
    if (image->pixels && (starts_with(file, "P5") || starts_with(file, "P6")) && samples_at > 2)
        scale_pnm(file.data + samples_at, image);
    fclose(stream);
    return !reason || strcmp(reason, "outofmem") != 0 || mk_fail_memory(diag);
}

bool mk_texture_file_decode(MkBytes file, const char *name, MkWhere where, MkImage *image,
                            MkDiag *diag) {
    int width = 0;
    int height = 0; /* negative for a BMP file that is stored from the top down */
    const bool has_size =
        stbi_info_from_memory((const stbi_uc *)file.data, (int)file.size, &width, &height, NULL);
    if (!has_size && !starts_with(file, "\x89PNG") && !starts_with(file, "\xFF\xD8\xFF"))
        return mk_fail(diag, "bad-texture", where,
                       "the texture '%s' is damaged, or is not a PNG, JPEG, TGA, BMP, GIF, PSD, "
                       "HDR, PIC or binary PNM file" MK_CURE "save it as PNG",
                       name);
    if (has_size && (labs(width) > MK_MAX_TEXTURE_SIDE || labs(height) > MK_MAX_TEXTURE_SIDE))
        return mk_fail(
            diag, "texture-too-large", where,
            "the texture '%s' is %ldx%ld, and may have at most %d pixels to a side" MK_CURE
            "scale it down",
            name, labs(width), labs(height), MK_MAX_TEXTURE_SIDE);
    /* stb reads the wrong byte of each sample, and some versions run past their buffer. */
    if (file.data[0] == 'P' &&
        stbi_is_16_bit_from_memory((const stbi_uc *)file.data, (int)file.size))
        return mk_fail(diag, "bad-texture", where,
                       "the texture '%s' is a PNM file of 16 bits" MK_CURE "save it as PNG", name);
    image->format = MK_PIXELS_RGBA;
    if (has_size && width != 0 && height != 0 && !load_whole_picture(file, image, diag))
        return false;
    return image->pixels ||
           mk_fail(diag, "bad-texture", where,
                   "the texture '%s' is damaged, cut short or far too large" MK_CURE
                   "save it again",
                   name);
}
