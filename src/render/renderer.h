/* This is the interface of a back end, which turns one tile of a frame into samples. Tiling,
 * antialiasing and picking are built on that, in render/painting, and are the same for every back
 * end. */
#pragma once

#include "image/resolve.h"
#include "render/frame.h"

typedef enum MkBackend {
    MK_BACKEND_AUTO,
    MK_BACKEND_EGL,
    MK_BACKEND_OSMESA,
    MK_BACKEND_CPU
} MkBackend;

/* In a user's choice, this allows any device. In an attempt to open one back end, it selects EGL's
 * surfaceless platform, which needs no device. */
enum { MK_NO_DEVICE = -1 };

typedef struct MkBackendChoice {
    MkBackend backend;
    int device; /* one of EGL's, counted from 0, or MK_NO_DEVICE */
} MkBackendChoice;

typedef struct MkRendererInfo {
    MkPhrase name, version; /* as the driver gives them */
    MkPhrase description;   /* is kept with a golden image, to explain later differences */
    int max_side;           /* of a tile's viewport, in samples */
} MkRendererInfo;

/* A tile is a rectangular part of a frame, measured in the frame's pixels. */
typedef struct MkTile {
    MkRect viewport; /* determines rounding, so equal viewports give equal pixels */
    MkRect wanted;   /* the part of the viewport that is drawn and read */
} MkTile;

/* A sink is the image that samples are averaged into. */
typedef struct MkSampleSink {
    MkImage *image;
    MkRect area; /* the pixels of the frame that the image shows */
    int aa;
    bool is_overlay; /* the samples are laid over what the image holds */
} MkSampleSink;

/* Takes the samples of some of the frame's pixels, in the layout that mk_image_resolve reads.
 * `has_blended` says that some may be partly transparent. Several threads may each write their own
 * pixels at once. */
static inline void mk_sink_write(const MkSampleSink *sink, MkRect pixels, const void *samples,
                                 bool has_blended) {
    pixels.x -= sink->area.x;
    pixels.y -= sink->area.y;
    if (sink->is_overlay)
        mk_kernel(mk_image_resolve_over)(sink->image, pixels, samples, sink->aa);
    else
        mk_kernel(mk_image_resolve)(sink->image, pixels, samples, sink->aa, has_blended);
}

/* Returns the tile's wanted area in samples, counted from the viewport's bottom left. */
static inline MkRect mk_tile_samples(MkTile tile, int aa) {
    const int below = tile.viewport.y + tile.viewport.height - tile.wanted.y - tile.wanted.height;
    return (MkRect){(tile.wanted.x - tile.viewport.x) * aa, below * aa, tile.wanted.width * aa,
                    tile.wanted.height * aa};
}

typedef struct MkRenderer MkRenderer;

typedef struct MkRendererOps {
    bool (*draw)(MkRenderer *renderer, const MkFrame *frame, MkTile tile, const MkSampleSink *sink,
                 MkDiag *diag);
    /* Frees the renderer too. */
    void (*close)(MkRenderer *renderer);
} MkRendererOps;

/* A back end's own state starts with this. Use one renderer at a time, on one thread, and do not
 * fork a process that will draw after an OpenGL one has been opened. The CPU back end's threads end
 * with each tile, so it is safe to fork between tiles. */
struct MkRenderer {
    const MkRendererOps *ops;
    MkRendererInfo info;
};
