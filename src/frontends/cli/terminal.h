/* Prints diagnostics on stderr. */
#pragma once

#include "base/text.h"

/* A zeroed terminal is ready to use. */
typedef struct MkTerminal {
    bool quiet;
    bool has_noted_fallback;
    MK_ARRAY(struct MkWarningTally) tallies; /* a count for each code of warning */
} MkTerminal;

/* This is a diagnostic sink, and `terminal` is an MkTerminal. */
void mk_terminal_report(void *terminal, const MkRecord *record);

/* Prints how many repeated warnings were not shown, and frees the terminal. */
void mk_terminal_close(MkTerminal *terminal);
