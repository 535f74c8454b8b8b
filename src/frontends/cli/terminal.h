/* Messages on stderr. */
#pragma once

#include "base/text.h"

/* Zero is a fresh one. */
typedef struct MkTerminal {
    bool quiet;
    MK_ARRAY(struct MkWarningTally) tallies; /* how often each kind of warning has come */
} MkTerminal;

/* A sink whose context is an MkTerminal. */
void mk_terminal_report(void *terminal, const MkRecord *record);

/* Says how many warnings were held back, and frees it. */
void mk_terminal_close(MkTerminal *terminal);
