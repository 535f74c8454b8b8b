/* Interprets the cells of a pose table, in the forms that spreadsheets and people write. */
#pragma once

#include "rig/pose.h"

typedef enum MkColumnKind {
    MK_COLUMN_BLANK,
    MK_COLUMN_NAME,
    MK_COLUMN_DOF,
    MK_COLUMN_POSITION,
    MK_COLUMN_ORIENTATION
} MkColumnKind;

typedef struct MkColumn {
    MkColumnKind kind;
    uint32_t index; /* which degree of freedom, or which axis of the position or orientation */
} MkColumn;

/* Returns the cell's text without surrounding spaces, including no-break spaces. */
MkPhrase mk_cell_text(const char *cell);

bool mk_column_recognise(const char *heading, const MkRig *rig, MkColumn *column);

/* Does the same as mk_column_recognise, but reports a heading that is unknown. */
bool mk_column_read(const char *heading, const MkRig *rig, MkWhere where, MkColumn *column,
                    MkDiag *diag);

/* Records what the cells so far have shown of the table's number format. Set `comma_is_decimal`,
 * and zero the rest. */
typedef struct MkNumberStyle {
    bool comma_is_decimal; /* true if semicolons separate the cells */
    bool has_decimal_comma;
    MkPhrase ambiguous_number; /* a number such as 1.234, whose point may mark thousands */
} MkNumberStyle;

/* Returns false, and says why in `problem`, if the text is not one unambiguous number. */
bool mk_cell_number(const char *text, MkNumberStyle *style, double *number, MkPhrase *problem);
