/* The interface that each film format implements. Frames arrive in order, and are written as they
 * come instead of being kept. */
#pragma once

#include "base/folder_lock.h"
#include "base/output.h"
#include "image/image.h"

typedef struct MkFilmWriter {
    const char *path;
    MkImage frame_layout; /* the size and format of every frame; it has no pixels */
    double fps;
    size_t count; /* frames in the whole film */

    size_t added; /* frames written so far */
    MkOutputs outputs;
    MkFolderLock lock;
    void *state; /* private to the format */
} MkFilmWriter;

typedef struct MkFilmFormat {
    /* Does the part of encoding that any process can do. It is NULL if a packet is just the
     * pixels. */
    bool (*pack)(const MkFilmWriter *writer, const MkImage *image, MkBuffer *packet, MkDiag *diag);
    /* `open` and `close` may be NULL. `close` is called even after a failure, and frees the
     * state. */
    bool (*open)(MkFilmWriter *writer, MkDiag *diag);
    bool (*add)(MkFilmWriter *writer, MkBytes packet, MkDiag *diag);
    bool (*close)(MkFilmWriter *writer, bool ok, MkDiag *diag);
} MkFilmFormat;

extern const MkFilmFormat mk_numbered_format, mk_apng_format, mk_gif_format, mk_video_format;

/* Returns whether the path has a %d or %04d for the frame's number. */
bool mk_is_numbered_name(const char *path);

/* Checks the destination of every frame of an open film of numbered files. */
bool mk_numbered_check(const MkFilmWriter *writer, const MkDestinations *taken, MkDiag *diag);
