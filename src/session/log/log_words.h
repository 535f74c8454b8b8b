/* The words of a log's line. */
#pragma once

#include "base/text.h"

/* Cuts up its text as it goes. After a fault is reported, `failed` is set and nothing more is read.
 */
typedef struct MkLogLine {
    char *rest;
    MkWhere where;
    const char *form; /* how the line should look, for messages */
    MkDiag *diag;
    bool failed;
} MkLogLine;

/* Whether a word is left, and not just a comment. */
bool mk_line_has_more(MkLogLine *line);

/* Reports a fault, and returns false. */
bool mk_line_fail(MkLogLine *line, MkPhrase message);

/* Each reports a missing or wrong word as `what`, and then returns "" or 0. Text may be quoted, or
 * be a JSON object. */
const char *mk_line_text(MkLogLine *line, const char *what);
double mk_line_number(MkLogLine *line, const char *what, double limit);
int mk_line_integer(MkLogLine *line, const char *what, int least, int most);
int mk_line_choice(MkLogLine *line, const char *what, const char *const *names);

/* Reports a word too many. False if the line had any fault. */
bool mk_line_end(MkLogLine *line);

/* Appends a space and the text, in quotes if it needs them. */
void mk_line_write_text(const char *text, MkBuffer *out);
