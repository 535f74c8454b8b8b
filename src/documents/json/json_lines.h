/* Reads JSON Lines, which has one document on each line. */
#pragma once

#include "base/text_reader.h"
#include "documents/json/document.h"

typedef struct MkJsonLines {
    MkStream *stream;
    char *unread; /* the rest of the stream's current block */
    int line;
    const char *text; /* the line that was read last */
    json_t *tree;
} MkJsonLines;

/* Starts reading at the stream's current block. */
MkJsonLines mk_json_lines(MkStream *stream);

/* Reads the next line that is not blank. The value lasts until the next call, and is absent at the
 * end of the stream. */
bool mk_json_lines_next(MkJsonLines *lines, MkValue *value, MkDiag *diag);

void mk_json_lines_free(MkJsonLines *lines);
