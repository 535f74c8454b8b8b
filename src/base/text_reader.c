#include "base/text_reader.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 18 };

static bool starts_with(const MkBuffer *text, const char *bytes) {
    return text->size >= strlen(bytes) && memcmp(text->data, bytes, strlen(bytes)) == 0;
}

/* Returns the name of the text's UTF-16 encoding, or NULL if it is not UTF-16. All our formats
 * start with an ASCII character, so UTF-16 can be recognised even without a byte order mark. */
static const char *detect_utf16(const MkBuffer *text) {
    const bool has_even_size = text->size >= 2 && text->size % 2 == 0;
    if (starts_with(text, "\xFF\xFE") || (has_even_size && text->data[0] && !text->data[1]))
        return "UTF-16LE";
    if (starts_with(text, "\xFE\xFF") || (has_even_size && !text->data[0] && text->data[1]))
        return "UTF-16BE";
    return NULL;
}

static bool convert(MkBuffer *text, const char *encoding, const char *path, MkDiag *diag) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return mk_fail(diag, "bad-encoding", MK_IN_FILE(path),
                       "this system cannot read %s" MK_CURE "save the file as UTF-8", encoding);

    MkBuffer converted = {0};
    char *from = text->data;
    size_t unread = text->size;
    size_t room = text->size * 3;
    char *to = mk_buffer_extend(&converted, room);
    while (to && iconv(converter, &from, &unread, &to, &room) == (size_t)-1 && room >= 3) {
        /* Invalid input becomes U+FFFD, so that a stray byte in a comment does not fail the
         * file. */
        to = mempcpy(to, "\xEF\xBF\xBD", 3);
        room -= 3;
        const size_t skipped = encoding[0] == 'U' && unread > 1 ? 2 : 1;
        from += skipped;
        unread -= skipped;
    }
    iconv_close(converter);
    mk_buffer_truncate(&converted, converted.size - room);
    mk_buffer_free(text);
    *text = converted;
    return mk_buffer_check(text, diag);
}

static void normalise_line_ends(MkBuffer *text, size_t start) {
    if (start == 0 && !memchr(text->data, '\r', text->size))
        return;
    size_t kept = 0;
    for (size_t i = start; i < text->size; i++) {
        if (text->data[i] != '\r')
            text->data[kept++] = text->data[i];
        else if (text->data[i + 1] != '\n')
            text->data[kept++] = '\n';
    }
    mk_buffer_truncate(text, kept);
}

/* Rewrites the text as UTF-8 with "\n" line ends and no byte order mark. `encoding` is NULL to have
 * it guessed, and `path` is for the message. */
static bool decode(MkBuffer *text, const char *encoding, const char *path, MkDiag *diag) {
    if (text->size == 0)
        return true;
    if (!encoding)
        encoding = detect_utf16(text);
    if (!encoding && !mk_utf8_is_valid(text->data, text->size))
        encoding = "WINDOWS-1252";
    if (encoding && !convert(text, encoding, path, diag))
        return false;
    if (memchr(text->data, '\0', text->size))
        return mk_fail(diag, "not-text", MK_IN_FILE(path),
                       "this is not a text file" MK_CURE
                       "check the name, or save it as UTF-8 text");
    normalise_line_ends(text, starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    return true;
}

bool mk_text_read(const char *path, MkSourceKind kind, MkBuffer *text, MkDiag *diag) {
    return mk_source_read(path, kind, text, diag) && decode(text, NULL, path, diag);
}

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
        stream->encoding = detect_utf16(&stream->raw);
    stream->started = true;
    return true;
}

/* Returns how many of the raw bytes form complete lines. */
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
    return decode(&stream->block, stream->encoding, stream->path, diag);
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
