/* The files that a run has read, so that none of them is written over. */
#pragma once

#include "base/buffer.h"

#include <sys/stat.h>

/* Zero is an empty ledger. */
struct MkLedger {
    MkBuffer identities;
};

/* A NULL ledger notes nothing and holds nothing. */
void mk_ledger_note(MkLedger *ledger, const struct stat *file);
bool mk_ledger_holds(const MkLedger *ledger, const struct stat *file);

void mk_ledger_free(MkLedger *ledger);
