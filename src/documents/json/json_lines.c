#include "documents/json/json_lines.h"

#include <string.h>

MkJsonLines mk_json_lines(MkStream *stream) {
    return (MkJsonLines){.stream = stream, .unread = stream->block.data};
}

bool mk_json_lines_next(MkJsonLines *lines, MkValue *value, MkDiag *diag) {
    mk_json_lines_free(lines);
    *value = mk_value_root(NULL, MK_IN_FILE(lines->stream->path), diag);
    while (lines->stream->block.size > 0) {
        char *text = mk_next_line(&lines->unread);
        if (!text) {
            if (!mk_stream_advance(lines->stream, diag))
                return false;
            lines->unread = lines->stream->block.data;
            continue;
        }
        value->where.line = ++lines->line;
        lines->text = text;
        if (*mk_trim(text)) {
            value->json = lines->tree =
                mk_json_parse((MkBytes){text, strlen(text)}, value->where, diag);
            return value->json != NULL;
        }
    }
    return true;
}

void mk_json_lines_free(MkJsonLines *lines) {
    json_decref(lines->tree);
    lines->tree = NULL;
}
