/* Small text helpers. None depends on the locale. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { MK_REPLACEMENT_CHARACTER = 0xFFFD };

/* Formatted text by value, for pieces of messages. What does not fit is cut off. */
typedef struct MkPhrase {
    char text[1024];
} MkPhrase;

MkPhrase mk_phrase(const char *format, ...) MK_PRINTF(1, 2);

/* "s" unless the count is one. */
const char *mk_plural(size_t count);

/* The whole of `text`, spaces aside, must be one finite decimal number. */
bool mk_parse_number(const char *text, double *number);

/* As above, and whole, and within [least, most]. */
bool mk_parse_integer(const char *text, int least, int most, int *integer);

/* The position of `word` in a NULL-terminated list, in any letter case; or -1. */
int mk_word_index(const char *const *words, const char *word);

/* Cuts spaces and tabs from both ends, in place. */
char *mk_trim(char *text);

/* Cuts the next line out of `*text` in place and steps over it. NULL when none is left. */
char *mk_next_line(char **text);

/* Decodes one character and steps over it. A bad byte gives MK_REPLACEMENT_CHARACTER. */
uint32_t mk_utf8_next(const char **text);

/* `text[size]` must be a NUL. */
bool mk_utf8_is_valid(const char *text, size_t size);

void mk_utf8_add(MkBuffer *out, uint32_t character);

/* Where a user's text is about to go. */
typedef enum MkMarkup {
    MK_MARKUP_TERMINAL,
    MK_MARKUP_XML, /* and HTML, in content or a quoted attribute; keeps line ends */
    MK_MARKUP_DOT, /* inside double quotes */
} MkMarkup;

/* Appends `text` so that it stays text there: control characters are spelt out as \xNN. */
void mk_escape(MkBuffer *out, const char *text, MkMarkup markup);
