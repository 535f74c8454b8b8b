/* Keeps outputs from overwriting an input or each other, however their paths are spelt. */
#pragma once

#include "base/diag.h"

/* The places that some outputs will go to. A zeroed set is empty. */
typedef struct MkDestinations {
    void *tree; /* of resolved paths, for tsearch */
} MkDestinations;

/* Refuses a path that leads to a place in the set, or to a file that the run has read. */
bool mk_destinations_check(const MkDestinations *taken, const char *path, MkDiag *diag);

/* Checks the path in the same way, and then adds it to the set. */
bool mk_destinations_add(MkDestinations *taken, const char *path, MkDiag *diag);

void mk_destinations_free(MkDestinations *taken);

bool mk_is_stdout(const char *path);

/* Returns the place to name in a diagnostic about an output. */
MkWhere mk_destination_where(const char *path);
