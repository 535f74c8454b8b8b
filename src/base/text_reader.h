/* Reads text in any form that version 1 accepted: UTF-8, UTF-16 or Windows-1252, with any line
 * ends. Stored files rely on this rule, so it is frozen. A new format should hand its bytes
 * straight to its parser. */
#pragma once

#include "base/source.h"

/* Fills an empty buffer with the whole text, as UTF-8 with "\n" line ends. The caller frees the
 * buffer whatever the result. */
bool mk_text_read(const char *path, MkSourceKind kind, MkBuffer *text, MkDiag *diag);

/* Does the same to bytes that have been read already. `path` is only for messages. */
bool mk_text_decode(MkBuffer *text, const char *path, MkDiag *diag);

/* Reads text of any length in blocks of whole lines, so that memory use stays bounded. */
typedef struct MkStream {
    const char *path;
    int file;
    MkBuffer raw;         /* bytes that have been read but not yet decoded */
    const char *encoding; /* "UTF-16LE" or "UTF-16BE" once detected; otherwise NULL */
    bool started, ended;
    bool has_utf8, has_windows_1252; /* what the blocks that are not ASCII were taken for */
    MkBuffer block; /* the current lines, decoded as by mk_text_read; empty at the end */
} MkStream;

/* Opens the stream and reads the first block. The caller closes the stream whatever the result. */
bool mk_stream_open(MkStream *stream, const char *path, MkSourceKind kind, MkDiag *diag);
bool mk_stream_advance(MkStream *stream, MkDiag *diag);

/* Appends to the block until it has that many lines that are not blank, or the text ends, or it is
 * larger than a document may be. */
bool mk_stream_look_ahead(MkStream *stream, size_t lines, MkDiag *diag);

/* Appends the rest of the text to the block, for input that turns out to be a single document. */
bool mk_stream_take_rest(MkStream *stream, MkDiag *diag);

void mk_stream_close(MkStream *stream);
