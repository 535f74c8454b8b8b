/* Small text helpers. None depends on the locale. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { MK_REPLACEMENT_CHARACTER = 0xFFFD };

/* A short formatted string that is passed by value, for parts of messages. Text that does not fit
 * is cut off. */
typedef struct MkPhrase {
    char text[1024];
} MkPhrase;

MkPhrase mk_phrase(const char *format, ...) MK_PRINTF(1, 2);

/* Returns "s", or "" if the count is one. */
const char *mk_plural(size_t count);

/* Returns false unless all of `text`, apart from surrounding spaces, is one finite decimal
 * number. */
bool mk_parse_number(const char *text, double *number);

/* Works like mk_parse_number, but the number must also be an integer within [least, most]. */
bool mk_parse_integer(const char *text, int least, int most, int *integer);

/* Returns the index of `word` in a NULL-terminated list, ignoring letter case, or -1 if it is
 * absent. */
int mk_word_index(const char *const *words, const char *word);

/* Cuts spaces and tabs from both ends, in place. */
char *mk_trim(char *text);

/* Terminates the next line of `*text` in place, advances past it and returns it. Returns NULL when
 * no line is left. */
char *mk_next_line(char **text);

/* Decodes one character and steps over it. A bad byte gives MK_REPLACEMENT_CHARACTER. */
uint32_t mk_utf8_next(const char **text);

/* `text[size]` must be a NUL. */
bool mk_utf8_is_valid(const char *text, size_t size);

void mk_utf8_add(MkBuffer *out, uint32_t character);

/* The destination of a user's text, which decides how it is escaped. */
typedef enum MkMarkup {
    MK_MARKUP_TERMINAL,
    MK_MARKUP_XML, /* also HTML, in content or a quoted attribute; keeps line ends */
    MK_MARKUP_DOT, /* Graphviz, inside double quotes */
} MkMarkup;

/* Appends `text`, escaped so that it cannot act as markup. Control characters are written as
 * \xNN. */
void mk_escape(MkBuffer *out, const char *text, MkMarkup markup);
