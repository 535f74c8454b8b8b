/* An index of a suite's cases by name, which finds the cases that a golden image is named after. */
#pragma once

#include "base/text.h"

#include <jansson.h>

/* A zeroed index holds nothing, and may be freed. */
typedef struct MkCaseNames {
    json_t *cases, *cases_with_logs; /* each maps a key to the first case that has it */
    bool ignores_case;               /* as the file system of the golden images does */
} MkCaseNames;

/* Returns false if memory runs out. */
bool mk_case_names_add(MkCaseNames *names, const char *name, size_t index, bool has_log);
void mk_case_names_free(MkCaseNames *names);

/* Returns a key that is equal for two names exactly if they name one file. */
MkPhrase mk_file_key(const MkCaseNames *names, const char *name);

/* Finds another case that would use the same golden image: an earlier one of the same name, or one
 * whose log could take a snapshot of that name. */
bool mk_case_names_find_clash(const MkCaseNames *names, const char *name, size_t index,
                              size_t *other);

/* Cuts a key at its last dot, or returns false if it has none. Each such cut of NAME.SNAPSHOT may
 * give the name of the case, since both parts may have dots of their own. */
bool mk_cut_at_last_dot(MkPhrase *key);
