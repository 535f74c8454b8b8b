/* Draws a plan's cells on worker processes, into frames, a sheet or both. */
#pragma once

#include "sheet/canvas.h"
#include "sheet/plan.h"

typedef struct MkProgress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
} MkProgress;

/* `canvas` is NULL if no sheet is wanted. The manifest appears only when all its frames have. */
bool mk_batch_run(const MkPlan *plan, MkCanvas *canvas, MkProgress progress, MkDiag *diag);
