/* What each kind of film file is written from. Frames come in order, and none is kept. */
#pragma once

#include "base/output.h"
#include "image/image.h"

typedef struct MkFilmWriter {
    const char *path;
    MkImage shape; /* of every frame, without pixels */
    double fps;
    size_t count;

    size_t added;
    MkOutputs outputs;
    void *state; /* its format's own */
} MkFilmWriter;

typedef struct MkFilmFormat {
    /* The part of the work that any process can do. NULL if a packet is just the pixels. */
    bool (*pack)(const MkFilmWriter *writer, const MkImage *image, MkBuffer *packet, MkDiag *diag);
    /* These may be NULL. `close` is called whatever happened before, and frees the state. */
    bool (*open)(MkFilmWriter *writer, MkDiag *diag);
    bool (*add)(MkFilmWriter *writer, MkBytes packet, MkDiag *diag);
    bool (*close)(MkFilmWriter *writer, bool ok, MkDiag *diag);
} MkFilmFormat;

extern const MkFilmFormat mk_numbered_format, mk_apng_format, mk_gif_format, mk_video_format;

/* Whether the name has a %d or %04d for the frame's number. */
bool mk_is_numbered_name(const char *path);
