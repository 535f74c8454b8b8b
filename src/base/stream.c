#include "base/stream.h"

#include "base/encoding.h"
#include "base/limits.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 18 };

static bool fail_too_long(const MkStream *stream, const char *what, MkDiag *diag) {
    return mk_fail(diag, "file-too-large", MK_IN_FILE(stream->path),
                   "%s may be at most %zu MiB" MK_CURE
                   "write one pose to a line, as JSON Lines or CSV",
                   what, MK_MAX_DOCUMENT_BYTES / MK_MIB);
}

static bool fill(MkStream *stream, MkDiag *diag) {
    for (const size_t wanted = stream->raw.size + BLOCK_BYTES;
         !stream->ended && stream->raw.size < wanted;) {
        const size_t start = stream->raw.size;
        void *room = mk_buffer_extend(&stream->raw, wanted - start);
        if (!room)
            return mk_fail_memory(diag);
        const ssize_t got = TEMP_FAILURE_RETRY(read(stream->file, room, wanted - start));
        if (got < 0)
            return mk_fail(diag, "cannot-read", MK_IN_FILE(stream->path),
                           "cannot read: %s" MK_CURE "name a file that you are allowed to read",
                           strerror(errno));
        mk_buffer_truncate(&stream->raw, start + (size_t)got);
        stream->ended = got == 0;
    }
    if (!stream->started)
        stream->encoding = mk_encoding_of_wide_text(&stream->raw);
    stream->started = true;
    return true;
}

/* How many of the raw bytes make whole lines. */
static size_t whole_lines(const MkStream *stream) {
    if (stream->ended)
        return stream->raw.size;
    const size_t unit = stream->encoding ? 2 : 1;
    const char *newline =
        stream->encoding && strcmp(stream->encoding, "UTF-16BE") == 0 ? "\0\n" : "\n";
    size_t end = stream->raw.size - stream->raw.size % unit;
    while (end > 0 && memcmp(stream->raw.data + end - unit, newline, unit) != 0)
        end -= unit;
    return end;
}

bool mk_stream_advance(MkStream *stream, MkDiag *diag) {
    mk_buffer_truncate(&stream->block, 0);
    size_t size = 0;
    do {
        if (stream->raw.size > MK_MAX_DOCUMENT_BYTES)
            return fail_too_long(stream, "a line", diag);
        if (!fill(stream, diag))
            return false;
        size = whole_lines(stream);
    } while (size == 0 && !stream->ended);
    if (size == 0)
        return true;
    if (!mk_buffer_add(&stream->block, stream->raw.data, size))
        return mk_fail_memory(diag);
    memmove(stream->raw.data, stream->raw.data + size, stream->raw.size - size);
    mk_buffer_truncate(&stream->raw, stream->raw.size - size);
    return mk_encoding_settle(&stream->block, stream->encoding, stream->path, diag);
}

bool mk_stream_open(MkStream *stream, const char *path, MkSourceKind kind, MkDiag *diag) {
    *stream = (MkStream){.path = path, .file = -1, .ended = path[0] == '@'};
    if (stream->ended)
        return mk_source_read(path, kind, &stream->block, diag);
    stream->file = mk_source_open(path, kind, diag);
    return stream->file >= 0 && mk_stream_advance(stream, diag);
}

bool mk_stream_take_rest(MkStream *stream, MkDiag *diag) {
    MkBuffer all = {0};
    bool ok = true;
    while (ok && stream->block.size > 0) {
        mk_buffer_add(&all, stream->block.data, stream->block.size);
        ok = all.size <= MK_MAX_DOCUMENT_BYTES ? mk_stream_advance(stream, diag)
                                               : fail_too_long(stream, "a document", diag);
    }
    mk_buffer_free(&stream->block);
    stream->block = all;
    return ok && mk_buffer_check(&all, diag);
}

void mk_stream_close(MkStream *stream) {
    if (stream->file >= 0)
        close(stream->file);
    mk_buffer_free(&stream->raw);
    mk_buffer_free(&stream->block);
}
