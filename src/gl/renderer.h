/* Draws frames into a framebuffer of its own, in whatever context is current. */
#pragma once

#include "gl/functions.h"
#include "scene/frame.h"

typedef struct MkRenderer MkRenderer;

/* A share of a frame, in the frame's pixels. */
typedef struct MkTile {
    MkRect viewport; /* decides the arithmetic, so equal viewports give equal pixels */
    MkRect wanted;   /* the part of it that is drawn and read */
} MkTile;

/* `gl` must outlive it. */
MkRenderer *mk_renderer_create(const MkGl *gl, MkDiag *diag);
void mk_renderer_free(MkRenderer *renderer);

/* The longest side of a viewport, in samples. */
int mk_renderer_limit(const MkRenderer *renderer);

bool mk_renderer_submit(MkRenderer *renderer, const MkFrame *frame, MkTile tile, MkDiag *diag);

/* Whether what was last submitted may have left samples partly transparent. */
bool mk_renderer_has_blended(const MkRenderer *renderer);

/* Waits for what was submitted, and reads it in the form that mk_image_resolve takes. */
bool mk_renderer_read(MkRenderer *renderer, const MkFrame *frame, MkTile tile, uint8_t *samples,
                      MkDiag *diag);
