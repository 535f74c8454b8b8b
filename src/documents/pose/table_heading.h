/* Finds the row of headings in a pose table, below any titles and notes. */
#pragma once

#include "documents/pose/table_row.h"
#include "rig/rig.h"

enum { MK_LINES_SEARCHED_FOR_HEADING = 30 };

typedef struct MkHeadingPlace {
    const char *text; /* from the heading on */
    int line;
    char delimiter;
    bool is_delimiter_known; /* false for a single column, which any delimiter would fit */
} MkHeadingPlace;

/* `text` is the start of the file. */
MkHeadingPlace mk_heading_find(const char *text, const MkRig *rig);

/* Returns whether the row has filled cells, and each of them names a column. */
bool mk_row_is_heading(const MkRow *row, const MkRig *rig);
