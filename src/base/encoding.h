/* Turns text as editors and spreadsheets save it into one form. */
#pragma once

#include "base/buffer.h"

/* Rewrites UTF-8, UTF-16 or Windows-1252 as UTF-8 with no byte order mark and "\n" line ends.
 * Fails on what is not text. `path` is for the message. */
bool mk_encoding_settle(MkBuffer *text, const char *path, MkDiag *diag);
