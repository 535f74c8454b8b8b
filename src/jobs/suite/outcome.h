/* What came of a case. It crosses from a worker as JSON:
 *
 *   name, status (an MkStatus), messages (text), used and written (names of files),
 *   finished (whether `used` is complete), acceptable (whether --update would make it pass), and
 *   pictures: those that failed, each with file, summary, explanation (a list) and, if a report is
 *   wanted, expected, actual and difference as base 64. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* "" if there is none. */
const char *mk_outcome_text(const json_t *object, const char *key);

MkStatus mk_outcome_status(const json_t *outcome);

/* Its messages and its pictures' explanations, as indented lines that are safe for a terminal. */
void mk_outcome_write_details(const json_t *outcome, MkBuffer *out);

/* The case's line, and then its details. */
void mk_outcome_write_text(const json_t *outcome, MkBuffer *out);

size_t mk_outcomes_count(const json_t *outcomes, MkStatus status);

/* "N passed, N failed" */
void mk_outcomes_write_total(const json_t *outcomes, MkBuffer *out);
