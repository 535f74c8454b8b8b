/* Tests back ends by drawing with them, each in a process of its own in case it crashes or hangs.
 */
#pragma once

#include "gl/context.h"

typedef struct MkCheckup {
    MkBackendChoice attempt;
    bool works;
    MkPhrase renderer, version; /* if it works */
    MkPhrase problem, cure;     /* if not */
} MkCheckup;

/* Returns one for each attempt that the choice allows, for the caller to free. */
MkCheckup *mk_checkups_run(MkBackendChoice choice, size_t *count, MkDiag *diag);
