/* A sheet that is being filled, cell by cell and in order. */
#pragma once

#include "jobs/sheet/atlas.h"
#include "jobs/sheet/layout.h"

/* Zero holds nothing, and may be freed. */
typedef struct MkCanvas {
    const MkLayoutSettings *settings;
    MkLayout layout;
    MkImage image;
    MkColor ink;
    MkAtlas atlas;
    size_t run;
    int row, column; /* of the next cell */
} MkCanvas;

/* `runs` is as for mk_layout. A gallery always has labels. */
bool mk_canvas_init(MkCanvas *canvas, const MkCountArray *runs, MkSize cell, MkColor background,
                    bool is_gallery, const MkLayoutSettings *settings, MkDiag *diag);

/* `row` is the cell's row of the manifest. */
void mk_canvas_add(MkCanvas *canvas, const json_t *row, const MkImage *cell);

/* Writes the sheet, and the atlas if one is wanted. */
bool mk_canvas_save(const MkCanvas *canvas, const char *path, MkDiag *diag);

void mk_canvas_free(MkCanvas *canvas);

/* The cell of a puppet that did not load. */
bool mk_paint_problem(const char *problem, MkSize size, MkImage *image, MkDiag *diag);
