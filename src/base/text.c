#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

MkPhrase mk_phrase(const char *format, ...) {
    MkPhrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

const char *mk_plural(size_t count) {
    return count == 1 ? "" : "s";
}

bool mk_parse_number(const char *text, double *number) {
    /* strtod alone would also take "nan", "inf" and hexadecimal. */
    if (text[strspn(text, "0123456789+-.eE \t")] != '\0')
        return false;
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && end[strspn(end, " \t")] == '\0' && isfinite(*number);
}

bool mk_parse_integer(const char *text, int least, int most, int *integer) {
    double number = 0;
    if (!mk_parse_number(text, &number) || number != floor(number) || number < least ||
        number > most)
        return false;
    *integer = (int)number;
    return true;
}

int mk_word_index(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

char *mk_trim(char *text) {
    text += strspn(text, " \t");
    char *end = text + strlen(text);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        *--end = '\0';
    return text;
}

char *mk_next_line(char **text) {
    return *text && **text ? strsep(text, "\n") : NULL;
}

uint32_t mk_utf8_next(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return MK_REPLACEMENT_CHARACTER;

    const int following = bytes[0] < 0xE0 ? 1 : bytes[0] < 0xF0 ? 2 : 3;
    uint32_t character = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return MK_REPLACEMENT_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[following] || character > 0x10FFFF || surrogate)
        return MK_REPLACEMENT_CHARACTER;
    *text += following;
    return character;
}

bool mk_utf8_is_valid(const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        const char *start = text;
        if (mk_utf8_next(&text) == MK_REPLACEMENT_CHARACTER && text == start + 1)
            return false;
    }
    return true;
}

void mk_utf8_add(MkBuffer *out, uint32_t character) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    unsigned char bytes[4];
    for (int i = following; i > 0; i--, character >>= 6)
        bytes[i] = 0x80 | (character & 0x3F);
    bytes[0] = (unsigned char)(leads[following] | character);
    mk_buffer_add(out, bytes, (size_t)following + 1);
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0xFFFE ||
           character == 0xFFFF;
}

void mk_escape(MkBuffer *out, const char *text, MkMarkup markup) {
    static const char *const special[] = {
        [MK_MARKUP_TERMINAL] = "", [MK_MARKUP_XML] = "&<>\"'", [MK_MARKUP_DOT] = "&\"\\"};
    while (*text) {
        const uint32_t character = mk_utf8_next(&text);
        if (is_control(character) && !(character == '\n' && markup == MK_MARKUP_XML))
            mk_buffer_printf(out, "%sx%02x", markup == MK_MARKUP_DOT ? "\\\\" : "\\", character);
        else if (character >= 0x80 || !strchr(special[markup], (int)character))
            mk_utf8_add(out, character);
        else if (markup == MK_MARKUP_XML || character == '&')
            mk_buffer_printf(out, "&#%u;", character);
        else
            mk_buffer_printf(out, "\\%c", (int)character);
    }
}
