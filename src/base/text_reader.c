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

bool mk_text_decode(MkBuffer *text, const char *path, MkDiag *diag) {
    return decode(text, NULL, path, diag);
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

static bool has_character_at(const MkStream *stream, size_t at, char character) {
    const char *bytes = stream->raw.data + at;
    if (!stream->encoding)
        return bytes[0] == character;
    const bool is_big_endian = strcmp(stream->encoding, "UTF-16BE") == 0;
    return bytes[is_big_endian] == character && bytes[!is_big_endian] == '\0';
}

/* Returns how many of the raw bytes form complete lines. The first `searched` of them were searched
 * before. */
static size_t whole_lines(const MkStream *stream, size_t searched) {
    if (stream->ended)
        return stream->raw.size;
    const size_t unit = stream->encoding ? 2 : 1;
    const size_t size = stream->raw.size - stream->raw.size % unit;
    /* A CR at the very end may be half of a CRLF, so it is left for the next search. */
    for (size_t end = size; end > 0 && end + unit > searched; end -= unit)
        if (has_character_at(stream, end - unit, '\n') ||
            (end < size && has_character_at(stream, end - unit, '\r')))
            return end;
    return 0;
}

static bool is_ascii(const MkBuffer *text) {
    unsigned char bits = 0;
    for (size_t i = 0; i < text->size; i++)
        bits |= (unsigned char)text->data[i];
    return bits < 0x80;
}

/* Each block's encoding is guessed by itself. If the guesses differ, one of them may be wrong. */
static void check_encoding(MkStream *stream, MkDiag *diag) {
    const MkBuffer *block = &stream->block;
    if (stream->encoding || (stream->has_utf8 && stream->has_windows_1252) || is_ascii(block))
        return;
    const bool is_utf8 = mk_utf8_is_valid(block->data, block->size);
    stream->has_utf8 |= is_utf8;
    stream->has_windows_1252 |= !is_utf8;
    if (stream->has_utf8 && stream->has_windows_1252)
        mk_warn(diag, "bad-encoding", MK_IN_FILE(stream->path),
                "only part of the file is UTF-8, so letters outside ASCII may be misread" MK_CURE
                "save all of it in one encoding");
}

bool mk_stream_advance(MkStream *stream, MkDiag *diag) {
    mk_buffer_truncate(&stream->block, 0);
    size_t size = 0;
    do {
        const size_t searched = stream->raw.size;
        if (searched > MK_MAX_DOCUMENT_BYTES)
            return fail_too_long(stream, "a line", diag);
        if (!fill(stream, diag))
            return false;
        size = whole_lines(stream, searched);
    } while (size == 0 && !stream->ended);
    if (size == 0)
        return true;
    if (!mk_buffer_add(&stream->block, stream->raw.data, size))
        return mk_fail_memory(diag);
    memmove(stream->raw.data, stream->raw.data + size, stream->raw.size - size);
    mk_buffer_truncate(&stream->raw, stream->raw.size - size);
    check_encoding(stream, diag);
    return decode(&stream->block, stream->encoding, stream->path, diag);
}

bool mk_stream_open(MkStream *stream, const char *path, MkSourceKind kind, MkDiag *diag) {
    *stream = (MkStream){.path = path, .file = -1, .ended = path[0] == '@'};
    if (stream->ended)
        return mk_source_read(path, kind, &stream->block, diag);
    stream->file = mk_source_open(path, kind, diag);
    return stream->file >= 0 && mk_stream_advance(stream, diag);
}

static size_t count_filled_lines(const char *text) {
    size_t count = 0;
    for (; *(text += strspn(text, " \t\n")); text += strcspn(text, "\n"))
        count++;
    return count;
}

bool mk_stream_look_ahead(MkStream *stream, size_t lines, MkDiag *diag) {
    size_t found = count_filled_lines(mk_buffer_text(&stream->block));
    MkBuffer all = stream->block;
    stream->block = (MkBuffer){0};
    bool ok = true;
    while (ok && found < lines && all.size <= MK_MAX_DOCUMENT_BYTES && !stream->ended) {
        ok = mk_stream_advance(stream, diag);
        found += count_filled_lines(mk_buffer_text(&stream->block));
        mk_buffer_puts(&all, mk_buffer_text(&stream->block));
    }
    mk_buffer_free(&stream->block);
    stream->block = all;
    return ok && mk_buffer_check(&all, diag);
}

bool mk_stream_take_rest(MkStream *stream, MkDiag *diag) {
    return mk_stream_look_ahead(stream, SIZE_MAX, diag) &&
           (stream->block.size <= MK_MAX_DOCUMENT_BYTES ||
            fail_too_long(stream, "a document", diag));
}

void mk_stream_close(MkStream *stream) {
    if (stream->file >= 0)
        close(stream->file);
    mk_buffer_free(&stream->raw);
    mk_buffer_free(&stream->block);
}
