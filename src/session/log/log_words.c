#include "session/log/log_words.h"

#include "base/suggest.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

bool mk_line_has_more(MkLogLine *line) {
    line->rest += strspn(line->rest, " \t");
    return !line->failed && *line->rest != '\0' && *line->rest != '#';
}

bool mk_line_fail(MkLogLine *line, MkPhrase message) {
    if (!line->failed && strchr(message.text, MK_CURE[0]))
        mk_fail(line->diag, "bad-event", line->where, "%s", message.text);
    else if (!line->failed)
        mk_fail(line->diag, "bad-event", line->where, "%s" MK_CURE "the form is: %s", message.text,
                line->form);
    line->failed = true;
    return false;
}

/* Terminates the word at `end`, which must point at a space or at the end of the line. */
static void end_word(MkLogLine *line, char *end) {
    if (*end && *end != ' ' && *end != '\t')
        mk_line_fail(line, mk_phrase("a space is missing before '%.20s'", end));
    line->rest = end + (*end != '\0');
    *end = '\0';
}

/* Copies the text between the quote at `from` and the one that closes it, and returns what
 * follows. */
static char *copy_quoted(MkLogLine *line, char *from, char **to) {
    for (from++; *from && *from != '"'; from++) {
        from += from[0] == '\\' && (from[1] == '"' || from[1] == '\\');
        *(*to)++ = *from;
    }
    if (!*from)
        mk_line_fail(line, mk_phrase("a quote is not closed" MK_CURE "end the name with \""));
    return from + (*from != '\0');
}

/* Decodes \n, \r or \xNN, and returns its length. Returns 0 for any other text. */
static size_t read_escape(const char *text, char *byte) {
    if (text[0] != '\\')
        return 0;
    if (text[1] == 'n' || text[1] == 'r') {
        *byte = text[1] == 'n' ? '\n' : '\r';
        return 2;
    }
    if (text[1] != 'x' || !isxdigit((unsigned char)text[2]) || !isxdigit((unsigned char)text[3]))
        return 0;
    *byte = (char)strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
    return *byte ? 4 : 0;
}

/* Within quotes, a backslash before a letter stands for itself, as in "poses\new.json". So escapes
 * go between quoted pieces, as in "two"\n"lines". */
static const char *take_quoted(MkLogLine *line) {
    char *text = line->rest;
    char *to = text;
    char *from = copy_quoted(line, text, &to);
    for (size_t length; (length = read_escape(from, to));) {
        to++;
        from += length;
        if (*from == '"')
            from = copy_quoted(line, from, &to);
    }
    end_word(line, from);
    *to = '\0';
    return text;
}

/* Returns the position after the object's closing brace. If there is no such brace, it returns the
 * end of the text, and the JSON reader reports the fault. */
static char *end_of_json(char *text) {
    int depth = 0;
    for (bool quoted = false; *text; text++) {
        if (quoted && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && *text == '{')
            depth++;
        else if (!quoted && *text == '}' && --depth == 0)
            return text + 1;
    }
    return text;
}

const char *mk_line_text(MkLogLine *line, const char *what) {
    if (!mk_line_has_more(line)) {
        const bool comment = line->rest[0] == '#' && line->rest[1] > ' ';
        mk_line_fail(line,
                     mk_phrase("%s is missing%s", what,
                               comment ? MK_CURE
                                   "a word that starts with # is a comment, unless it is in quotes"
                                       : ""));
        return "";
    }
    if (*line->rest == '"')
        return take_quoted(line);
    char *word = line->rest;
    end_word(line, *word == '{' ? end_of_json(word) : word + strcspn(word, " \t"));
    return word;
}

double mk_line_number(MkLogLine *line, const char *what, double limit) {
    const char *word = mk_line_text(line, what);
    double number = 0;
    if (mk_parse_number(word, &number) && fabs(number) <= limit)
        return number;
    mk_line_fail(line, mk_phrase("%s must be a number within %g, not '%.60s'", what, limit, word));
    return 0;
}

int mk_line_integer(MkLogLine *line, const char *what, int least, int most) {
    const char *word = mk_line_text(line, what);
    int integer = 0;
    if (!mk_parse_integer(word, least, most, &integer))
        mk_line_fail(line, mk_phrase("%s must be a whole number from %d to %d, not '%.60s'", what,
                                     least, most, word));
    return integer;
}

int mk_line_choice(MkLogLine *line, const char *what, const char *const *names) {
    const char *word = mk_line_text(line, what);
    const int index = mk_word_index(names, word);
    if (index >= 0)
        return index;
    mk_line_fail(line, mk_phrase("unknown %s '%.60s'" MK_CURE "%s", what, word,
                                 mk_suggest(word, names).text));
    return 0;
}

bool mk_line_end(MkLogLine *line) {
    if (mk_line_has_more(line))
        mk_line_fail(line, mk_phrase("'%.60s' is one word too many", mk_line_text(line, "")));
    return !line->failed;
}

void mk_line_write_text(const char *text, MkBuffer *out) {
    if (*text && !strchr("#{", *text) && !strpbrk(text, " \t\"\n\r") &&
        mk_utf8_is_valid(text, strlen(text))) {
        mk_buffer_printf(out, " %s", text);
        return;
    }
    mk_buffer_puts(out, " \"");
    for (const char *start = text; *start; start = text) {
        const uint32_t character = mk_utf8_next(&text);
        if (character == '\n' || character == '\r') {
            mk_buffer_puts(out, character == '\n' ? "\"\\n\"" : "\"\\r\"");
        } else if (character == MK_REPLACEMENT_CHARACTER && text == start + 1) {
            /* One byte that is not UTF-8 would have the whole log read as Windows-1252. */
            mk_buffer_printf(out, "\"\\x%02x\"", (unsigned char)*start);
        } else {
            mk_buffer_puts(out, character == '"' || character == '\\' ? "\\" : "");
            mk_buffer_add(out, start, (size_t)(text - start));
        }
    }
    mk_buffer_puts(out, "\"");
}
