/* Suites. A fault within a case is that case's, so cases are read one at a time. */
#pragma once

#include "documents/json/document.h"
#include "pipeline/options/options.h"

/* Zero holds nothing, and may be freed. */
typedef struct MkSuite {
    const char *path;
    MkPath folder;
    json_t *tree;
    size_t case_count;
} MkSuite;

typedef struct MkCase {
    const char *name;
    const char *puppet;
    const char *log; /* NULL for a plain picture */
    MkOptions options;
} MkCase;

/* Checks all but the cases. `path` must outlive the suite. */
bool mk_suite_load(MkSuite *suite, const char *path, const MkScriptOptions *script, MkDiag *diag);
void mk_suite_free(MkSuite *suite);

/* Something to call a case by, however broken it is. */
MkPhrase mk_suite_case_name(const MkSuite *suite, size_t index);

/* The defaults, then the case's own keys, then `overrides`. Strings go in the arena. */
bool mk_suite_read_case(const MkSuite *suite, size_t index, const MkOptions *overrides, MkCase *out,
                        MkArena *arena, MkDiag *diag);

/* Whether a golden image's stem is a case's name, or that and a snapshot's. */
bool mk_is_named_after(const char *stem, const char *owner);
