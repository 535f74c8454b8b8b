/* Reads and writes the words of one line of a log. */
#pragma once

#include "base/text.h"

/* This is a line that is being read. Reading splits its text in place. After a fault is reported,
 * `failed` is set and nothing more is read. */
typedef struct MkLogLine {
    char *rest; /* the text that has not been read yet */
    MkWhere where;
    const char *form; /* how the line should look, for messages */
    MkDiag *diag;
    bool failed;
} MkLogLine;

/* Returns whether another word is left. A comment does not count. */
bool mk_line_has_more(MkLogLine *line);

/* Reports a fault, and returns false. */
bool mk_line_fail(MkLogLine *line, MkPhrase message);

/* Each of these reads one word. If the word is missing or wrong, it reports a fault that calls the
 * word `what`, and returns "" or 0. Text may be quoted, or be a JSON object. */
const char *mk_line_text(MkLogLine *line, const char *what);
double mk_line_number(MkLogLine *line, const char *what, double limit);
int mk_line_integer(MkLogLine *line, const char *what, int least, int most);
int mk_line_choice(MkLogLine *line, const char *what, const char *const *names);

/* Reports any word that is left over. Returns false if the line had any fault. */
bool mk_line_end(MkLogLine *line);

/* Appends a space and the text, with the quotes and escapes that it needs to be read back. */
void mk_line_write_text(const char *text, MkBuffer *out);
