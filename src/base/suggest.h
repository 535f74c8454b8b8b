/* Writes advice for a misspelt name: the nearest valid name, or else a list of some valid ones. */
#pragma once

#include "base/text.h"

enum { MK_MAX_LISTED_NAMES = 16 };

/* Create a suggester for the misspelt word, offer it each valid name, and then ask it for the
 * cure. A name that is offered twice is listed once. */
typedef struct MkSuggester {
    const char *word;
    MkPhrase nearest;
    size_t distance;
    MkPhrase listed;
    uint64_t listed_hashes[MK_MAX_LISTED_NAMES];
    size_t listed_count;
    bool has_unlisted;
    size_t offered;
} MkSuggester;

MkSuggester mk_suggester(const char *word);
void mk_suggester_offer(MkSuggester *suggester, const char *name);
MkPhrase mk_suggester_cure(const MkSuggester *suggester);

/* Performs all three steps for a NULL-terminated list of names. */
MkPhrase mk_suggest(const char *word, const char *const *names);
