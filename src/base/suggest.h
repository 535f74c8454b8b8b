/* Cures for a misspelt name: the nearest one that exists, or else a list of some. */
#pragma once

#include "base/text.h"

typedef struct MkSuggester {
    const char *word;
    MkPhrase nearest;
    size_t distance;
    MkPhrase listed;
    size_t offered;
} MkSuggester;

MkSuggester mk_suggester(const char *word);
void mk_suggester_offer(MkSuggester *suggester, const char *name);
MkPhrase mk_suggester_cure(const MkSuggester *suggester);

/* All three steps for a NULL-terminated list. */
MkPhrase mk_suggest(const char *word, const char *const *names);
