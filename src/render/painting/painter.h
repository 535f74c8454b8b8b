/* Turns frames into images. It opens a renderer when it first has something to draw. */
#pragma once

#include "base/pool.h"
#include "render/renderer.h"

/* Set `choice`, and zero the rest. */
typedef struct MkPainter {
    MkBackendChoice choice;
    MkRenderer *renderer; /* is opened when it is first needed, unless the owner supplies one */
    MkBuffer samples;
} MkPainter;

bool mk_painter_start(MkPainter *painter, MkDiag *diag);
void mk_painter_free(MkPainter *painter);

/* Reshapes the image to suit. A picture beyond the renderer's limits is drawn in tiles. */
bool mk_painter_paint(MkPainter *painter, const MkFrame *frame, MkImage *image, MkDiag *diag);

/* Draws only that area, with exactly the pixels that it has in the whole, the circle aside. */
bool mk_painter_paint_area(MkPainter *painter, const MkFrame *frame, MkRect area, MkImage *image,
                           MkDiag *diag);

/* mk_pool_run, for workers that each have a painter. */
bool mk_run_drawing_pool(const MkPool *pool, MkDiag *diag);
