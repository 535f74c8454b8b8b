/* Reports what could be read in two ways in a pose table: the marks in its numbers, and rows that
 * do not have the shape of its heading. */
#pragma once

#include "documents/pose/table_cells.h"
#include "documents/pose/table_row.h"

/* The first number that had some kind of mark. Its line is 0 if there was none. */
typedef struct MkMarkedNumber {
    int line;
    MkPhrase column, text;
} MkMarkedNumber;

/* Holds what the rows so far have shown. Set the first four members, and zero the rest. */
typedef struct MkTableChecks {
    const char *path;
    MkDiag *diag;
    char delimiter;
    bool expects_decimal_commas; /* semicolons are known to part the cells */

    MkMarkedNumber numbers[MK_MARK_COUNT];
    int first_long_row; /* the line of one that a decimal comma may have lengthened, or 0 */
    bool has_full_row;  /* exactly as wide as its heading */
    bool has_short_row;
} MkTableChecks;

/* Checks the size and the quotes of any row, even an incomplete one. */
bool mk_table_check_syntax(const MkTableChecks *checks, const MkRow *row, int line);

/* Checks a row of values against the number of columns in its heading. */
bool mk_table_check_shape(MkTableChecks *checks, const MkRow *row, int line, size_t width);

/* Gives the verdicts that depend on all the rows, so that their order cannot matter. */
bool mk_table_check_whole(const MkTableChecks *checks);
