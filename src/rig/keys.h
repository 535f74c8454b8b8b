/* Unique keys for things whose names may repeat: "name", or "name#1", "name#2"... in order. */
#pragma once

#include "base/limits.h"
#include "base/text.h"

typedef struct MkKeyText {
    char text[MK_MAX_NAME_BYTES + 16];
} MkKeyText;

typedef struct MkKey {
    const char *name;
    uint32_t ordinal; /* 0 where the name alone is the key */
} MkKey;

typedef struct MkKeys {
    MkKey *keys;
    const MkKey **sorted;
    size_t count;
} MkKeys;

/* Makes room for the keys. Set each one's name, then call mk_keys_number. */
bool mk_keys_init(MkKeys *keys, size_t count, MkDiag *diag);
void mk_keys_number(MkKeys *keys);
void mk_keys_free(MkKeys *keys);

MkKeyText mk_keys_text(const MkKeys *keys, size_t index);
bool mk_keys_find(const MkKeys *keys, const char *text, uint32_t *index);

/* As mk_keys_find, but also takes another letter case, if only one key matches then. */
bool mk_keys_find_in_any_case(const MkKeys *keys, const char *text, uint32_t *index);

/* As mk_keys_find, but reports a miss, with the nearest key. `noun` is "joint" or "part". */
bool mk_keys_require(const MkKeys *keys, const char *text, const char *noun, MkWhere where,
                     uint32_t *index, MkDiag *diag);
