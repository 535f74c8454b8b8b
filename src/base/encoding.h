/* Turns text as editors and spreadsheets save it into one form. */
#pragma once

#include "base/buffer.h"

/* Rewrites UTF-8, UTF-16 or Windows-1252 as UTF-8 with no byte order mark and "\n" line ends.
 * Fails on what is not text. `encoding` is NULL to have it guessed, and `path` is for the message.
 */
bool mk_encoding_settle(MkBuffer *text, const char *encoding, const char *path, MkDiag *diag);

/* "UTF-16LE", "UTF-16BE" or NULL, by how the text starts. */
const char *mk_encoding_of_wide_text(const MkBuffer *text);
