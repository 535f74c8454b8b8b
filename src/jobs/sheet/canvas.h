/* A canvas is the image of a sheet while it is being filled, cell by cell and in order. */
#pragma once

#include "jobs/sheet/atlas.h"
#include "jobs/sheet/layout.h"

/* A zeroed canvas holds nothing, and may be freed. */
typedef struct MkCanvas {
    const MkLayoutSettings *settings;
    MkLayout layout;
    MkImage image;
    MkColor text_color;
    MkAtlas atlas;
    size_t run;      /* the run (see layout.h) of the last cell that was added */
    int row, column; /* of the next cell */
} MkCanvas;

/* `runs` is as for mk_layout. A gallery, which is a sheet of several puppets, has labels unless the
 * settings say otherwise. `settings` must outlive the canvas. */
bool mk_canvas_init(MkCanvas *canvas, const MkCountArray *runs, MkSize cell, MkColor background,
                    bool is_gallery, const MkLayoutSettings *settings, MkDiag *diag);

/* Pastes the next cell's picture. `row` is the cell's row of the manifest. */
void mk_canvas_add(MkCanvas *canvas, const json_t *row, const MkImage *cell);

/* Writes the sheet, and the atlas if one is wanted. */
bool mk_canvas_save(const MkCanvas *canvas, const char *path, MkDiag *diag);

void mk_canvas_free(MkCanvas *canvas);

/* Paints the cell of a puppet that did not load, with the error message in it. */
bool mk_paint_error_cell(const char *error_message, MkSize size, MkImage *image, MkDiag *diag);
