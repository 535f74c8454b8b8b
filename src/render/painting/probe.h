/* Tests back ends by drawing with them, each in a process of its own in case it crashes or hangs.
 */
#pragma once

#include "render/painting/backends.h"

typedef struct MkBackendProbe {
    MkBackendChoice attempt;
    bool works;
    MkPhrase renderer, version; /* if it works */
    MkPhrase problem, cure;     /* if not */
} MkBackendProbe;

/* Returns one for each attempt that the choice allows, for the caller to free. */
MkBackendProbe *mk_backends_probe(MkBackendChoice choice, size_t *count, MkDiag *diag);
