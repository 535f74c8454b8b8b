#include "image/film/film.h"

#include "base/path.h"
#include "image/depth.h"
#include "image/picture_file.h"

#include <string.h>

static const MkFilmFormat *format_of_extension(const char *path) {
    static const char *const videos[] = {".mp4", ".webm", ".mkv", ".mov", NULL};
    if (mk_word_index(videos, mk_path_extension(path)) >= 0)
        return &mk_video_format;
    return mk_path_has_extension(path, ".gif")    ? &mk_gif_format
           : mk_path_has_extension(path, ".apng") ? &mk_apng_format
                                                  : NULL;
}

bool mk_is_film_name(const char *path) {
    return format_of_extension(path) || mk_is_numbered_name(path) || !*mk_path_name(path);
}

/* /dev/shm holds ordinary files and folders. */
static bool is_device_name(const char *path) {
    return mk_is_stdout(path) ||
           (strncmp(path, "/dev/", 5) == 0 && strncmp(path, "/dev/shm/", 9) != 0);
}

static const MkFilmFormat *format_of(const char *path, bool is_depth, MkDiag *diag) {
    if (format_of_extension(path))
        return format_of_extension(path);
    if (mk_is_numbered_name(path))
        return mk_picture_check_name(path, is_depth, diag) ? &mk_numbered_format : NULL;
    if (mk_path_has_extension(path, ".png") || is_device_name(path))
        return mk_path_is_folder(path) ? &mk_numbered_format : &mk_apng_format;
    if (!*mk_path_extension(path) || mk_path_is_folder(path))
        return &mk_numbered_format;
    mk_fail(diag, "bad-output-name", MK_IN_FILE(path),
            "films are not written as %s" MK_CURE
            "end the name in .gif, .apng, .png, .mp4, .webm, .mkv or .mov; or name a folder, or "
            "frames such as f%%04d.png",
            mk_path_extension(path));
    return NULL;
}

bool mk_film_open(MkFilm *film, const char *path, MkSize size, MkPixelFormat format, double fps,
                  size_t count, MkDiag *diag) {
    *film = (MkFilm){format_of(path, format == MK_PIXELS_FLOAT, diag),
                     {.path = path,
                      .frame_layout = {size.width, size.height,
                                       format == MK_PIXELS_FLOAT ? MK_PIXELS_RGB : format, NULL},
                      .fps = fps,
                      .count = count}};
    return film->format && (!film->format->open || film->format->open(&film->writer, diag));
}

bool mk_film_check_frames(const MkFilm *film, const MkDestinations *taken, MkDiag *diag) {
    return film->format != &mk_numbered_format || mk_numbered_check(&film->writer, taken, diag);
}

static bool pack_unconverted(const MkFilm *film, const MkImage *image, MkBuffer *packet,
                             MkDiag *diag) {
    if (film->format->pack)
        return film->format->pack(&film->writer, image, packet, diag);
    return mk_buffer_add(packet, image->pixels,
                         (size_t)image->width * (size_t)image->height *
                             mk_image_pixel_bytes(image)) ||
           mk_fail_memory(diag);
}

bool mk_film_pack(const MkFilm *film, const MkImage *image, MkBuffer *packet, MkDiag *diag) {
    if (image->format != MK_PIXELS_FLOAT || film->format == &mk_numbered_format)
        return pack_unconverted(film, image, packet, diag);
    MkImage grey = {0};
    const bool ok =
        mk_depth_to_grey(image, &grey, diag) && pack_unconverted(film, &grey, packet, diag);
    mk_image_free(&grey);
    return ok;
}

bool mk_film_add(MkFilm *film, MkBytes packet, MkDiag *diag) {
    const bool ok = film->format->add(&film->writer, packet, diag);
    film->writer.added++;
    return ok;
}

bool mk_film_finish(MkFilm *film, bool ok, MkDiag *diag) {
    if (film->format && film->format->close)
        ok = film->format->close(&film->writer, ok, diag);
    ok = mk_outputs_finish(&film->writer.outputs, ok, diag);
    *film = (MkFilm){0};
    return ok;
}
