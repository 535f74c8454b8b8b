#include "base/encoding.h"

#include "base/text.h"

#include <iconv.h>
#include <string.h>

static bool starts_with(const MkBuffer *text, const char *bytes) {
    return text->size >= strlen(bytes) && memcmp(text->data, bytes, strlen(bytes)) == 0;
}

/* Our formats all start with ASCII, which gives away UTF-16 that has no mark. */
const char *mk_encoding_of_wide_text(const MkBuffer *text) {
    const bool paired = text->size >= 2 && text->size % 2 == 0;
    if (starts_with(text, "\xFF\xFE") || (paired && text->data[0] && !text->data[1]))
        return "UTF-16LE";
    if (starts_with(text, "\xFE\xFF") || (paired && !text->data[0] && text->data[1]))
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
        /* A stray byte in a comment should not cost the user the file. */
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

static void settle_line_ends(MkBuffer *text, size_t start) {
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

bool mk_encoding_settle(MkBuffer *text, const char *encoding, const char *path, MkDiag *diag) {
    if (text->size == 0)
        return true;
    if (!encoding)
        encoding = mk_encoding_of_wide_text(text);
    if (!encoding && !mk_utf8_is_valid(text->data, text->size))
        encoding = "WINDOWS-1252";
    if (encoding && !convert(text, encoding, path, diag))
        return false;
    if (memchr(text->data, '\0', text->size))
        return mk_fail(diag, "not-text", MK_IN_FILE(path),
                       "this is not a text file" MK_CURE
                       "check the name, or save it as UTF-8 text");
    settle_line_ends(text, starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    return true;
}
