/* Text of any length, read in blocks of whole lines, so that memory stays flat. */
#pragma once

#include "base/source.h"

typedef struct MkStream {
    const char *path;
    int file;
    MkBuffer raw;         /* read, and not yet handed out */
    const char *encoding; /* of UTF-16, once it is known */
    bool started, ended;
    MkBuffer block; /* as mk_source_read would give it; empty at the end */
} MkStream;

/* Reads the first block. Close it whatever the result. */
bool mk_stream_open(MkStream *stream, const char *path, MkSourceKind kind, MkDiag *diag);
bool mk_stream_advance(MkStream *stream, MkDiag *diag);

/* Adds all the rest to the block, for what turns out to be one document. */
bool mk_stream_take_rest(MkStream *stream, MkDiag *diag);

void mk_stream_close(MkStream *stream);
