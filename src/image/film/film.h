/* Frames into a file of the kind that its name says, or into a file each. */
#pragma once

#include "image/film/writer.h"

#define MK_USUAL_FPS 25.0

/* Zero holds nothing, and may be finished. */
typedef struct MkFilm {
    const MkFilmFormat *format;
    MkFilmWriter writer;
} MkFilm;

/* Whether a name can mean only a film. One in .png may also mean a picture. */
bool mk_is_film_name(const char *path);

bool mk_film_open(MkFilm *film, const char *path, MkSize size, MkPixelFormat format, double fps,
                  size_t count, MkDiag *diag);

/* Any process may pack a frame. The one that opened the film adds the packets, in order. */
bool mk_film_pack(const MkFilm *film, const MkImage *image, MkBuffer *packet, MkDiag *diag);
bool mk_film_add(MkFilm *film, MkBytes packet, MkDiag *diag);

/* Puts the file in place if `ok`, and frees the film. */
bool mk_film_finish(MkFilm *film, bool ok, MkDiag *diag);
