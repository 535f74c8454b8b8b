/* What the cells of a pose table mean, as spreadsheets and people write them. */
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
    uint32_t index; /* of the degree of freedom, or the axis of the position or orientation */
} MkColumn;

/* Without the spaces around it, no-break ones too. */
MkPhrase mk_cell_text(const char *cell);

bool mk_column_recognise(const char *heading, const MkRig *rig, MkColumn *column);

/* The same, but reports one that it does not know. */
bool mk_column_read(const char *heading, const MkRig *rig, MkWhere where, MkColumn *column,
                    MkDiag *diag);

/* How a table writes its numbers, as far as it has shown. Set the first, and zero the rest. */
typedef struct MkNumberStyle {
    bool comma_is_decimal; /* as it is where semicolons part the cells */
    bool has_decimal_comma;
    MkPhrase doubtful_point; /* a number such as 1.234, whose point may mark thousands */
} MkNumberStyle;

/* Returns false, and says why in `problem`, if the text is not one unambiguous number. */
bool mk_cell_number(const char *text, MkNumberStyle *style, double *number, MkPhrase *problem);
