/* Where the cells, captions and title of a sheet go. */
#pragma once

#include "pipeline/settings.h"

typedef struct MkLayout {
    MkSize size, cell;
    int columns, padding;
    int caption_height; /* under each cell, and no part of it; 0 without labels */
    int title_height;
} MkLayout;

/* Each run of cells starts a row. Refuses a sheet that is too large for one PNG. */
bool mk_layout(MkLayout *layout, const MkCountArray *runs, MkSize cell, bool labels,
               const MkLayoutSettings *settings, MkDiag *diag);

MkRect mk_layout_cell(const MkLayout *layout, int row, int column);
