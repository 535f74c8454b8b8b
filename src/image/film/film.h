/* Writes a film, which is a sequence of frames. The path chooses the format: an animated picture, a
 * video, or one file for each frame. */
#pragma once

#include "image/film/writer.h"

#define MK_DEFAULT_FPS 25.0

/* A zeroed film is safe to pass to mk_film_finish. */
typedef struct MkFilm {
    const MkFilmFormat *format;
    MkFilmWriter writer;
} MkFilm;

/* Returns whether the path can only mean a film. A name in .png may also mean a single picture, so
 * it does not count. */
bool mk_is_film_name(const char *path);

bool mk_film_open(MkFilm *film, const char *path, MkSize size, MkPixelFormat format, double fps,
                  size_t count, MkDiag *diag);

/* Refuses a film of numbered frames if one would overwrite an input or a place that is taken. */
bool mk_film_check_frames(const MkFilm *film, const MkDestinations *taken, MkDiag *diag);

/* Packing encodes a frame into a packet, and any process may do it. The process that opened the
 * film must add the packets, in order. */
bool mk_film_pack(const MkFilm *film, const MkImage *image, MkBuffer *packet, MkDiag *diag);
bool mk_film_add(MkFilm *film, MkBytes packet, MkDiag *diag);

/* Puts the file in place if `ok`, and frees the film. */
bool mk_film_finish(MkFilm *film, bool ok, MkDiag *diag);
