/* Reads text in any form that version 1 accepted: UTF-8, UTF-16 or Windows-1252, with any line
 * ends. Stored files rely on this rule, so it is frozen. A new format should hand its bytes
 * straight to its parser. */
#pragma once

#include "base/source.h"

/* Fills an empty buffer with the whole text, as UTF-8 with "\n" line ends. The caller frees the
 * buffer whatever the result. */
bool mk_text_read(const char *path, MkSourceKind kind, MkBuffer *text, MkDiag *diag);

/* Reads text of any length in blocks of whole lines, so that memory stays flat. */
typedef struct MkStream {
    const char *path;
    int file;
    MkBuffer raw;         /* read, and not yet handed out */
    const char *encoding; /* of UTF-16, once it is known */
    bool started, ended;
    MkBuffer block; /* as mk_text_read would give it; empty at the end */
} MkStream;

/* Reads the first block. Close it whatever the result. */
bool mk_stream_open(MkStream *stream, const char *path, MkSourceKind kind, MkDiag *diag);
bool mk_stream_advance(MkStream *stream, MkDiag *diag);

/* Adds all the rest to the block, for what turns out to be one document. */
bool mk_stream_take_rest(MkStream *stream, MkDiag *diag);

void mk_stream_close(MkStream *stream);
