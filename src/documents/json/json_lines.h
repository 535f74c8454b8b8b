/* JSON Lines: one document to a line. */
#pragma once

#include "base/text_reader.h"
#include "documents/json/document.h"

typedef struct MkJsonLines {
    MkStream *stream;
    char *unread; /* of the stream's block */
    int line;
    const char *text; /* of the latest line */
    json_t *tree;
} MkJsonLines;

/* Starts at the stream's present block. */
MkJsonLines mk_json_lines(MkStream *stream);

/* The value lasts until the next call, and is absent at the end. */
bool mk_json_lines_next(MkJsonLines *lines, MkValue *value, MkDiag *diag);

void mk_json_lines_free(MkJsonLines *lines);
