/* Splits the lines of a CSV file into the cells of a row. */
#pragma once

#include "base/buffer.h"

#include <csv.h>

typedef struct MkRow {
    struct csv_parser parser;
    MkBuffer text;       /* the cells, each followed by a NUL */
    MkCountArray starts; /* where each cell starts in `text`, up to MK_MAX_COLUMNS of them */
    size_t bytes;        /* in the lines so far */
    int lines;           /* more than one if a quoted cell has a line break */
    bool is_complete;
    bool is_too_wide;     /* cells past the limit were dropped */
    bool has_stray_quote; /* one that neither opens nor closes a cell, and is not doubled */
} MkRow;

void mk_row_init(MkRow *row, char delimiter);
void mk_row_free(MkRow *row);

/* Adds the first line of `*text` to the row, and advances past it. If the row was complete, the
 * line starts a new one. Returns false if memory runs out. */
bool mk_row_add_line(MkRow *row, const char **text);

static inline size_t mk_row_width(const MkRow *row) {
    return row->starts.count;
}

/* Returns "" past the last cell. */
static inline const char *mk_row_cell(const MkRow *row, size_t index) {
    return index < mk_row_width(row) ? row->text.data + row->starts.items[index] : "";
}
