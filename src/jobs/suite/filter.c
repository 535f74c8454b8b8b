#include "jobs/suite/filter.h"

#include "base/suggest.h"

#include <fnmatch.h>
#include <string.h>

typedef struct Candidate {
    const char *name;
    size_t index;
} Candidate;

typedef struct Choice {
    Candidate *sorted; /* by name */
    bool *is_chosen;   /* in the suite's order */
    size_t count;
} Choice;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Candidate *)a)->name, ((const Candidate *)b)->name);
}

static size_t first_not_before(const Choice *choice, const char *prefix, size_t length) {
    size_t low = 0;
    for (size_t high = choice->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(choice->sorted[middle].name, prefix, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Tests only the names that start as the filter does, so that a script may pass a filter for each
 * of thousands of cases. A name such as "arm[1]" also matches itself. Returns whether any
 * matched. */
static bool apply_filter(Choice *choice, const char *filter) {
    const size_t plain = strcspn(filter, "*?[\\");
    const size_t length = filter[plain] ? plain : plain + 1;
    bool matched = false;
    for (const Candidate *next = choice->sorted + first_not_before(choice, filter, length);
         next < choice->sorted + choice->count && strncmp(next->name, filter, length) == 0; next++)
        if (strcmp(filter, next->name) == 0 || fnmatch(filter, next->name, 0) == 0)
            matched = choice->is_chosen[next->index] = true;
    return matched;
}

static bool fail_to_match(const MkSuite *suite, const char *filter, MkDiag *diag) {
    MkSuggester suggester = mk_suggester(filter);
    for (size_t i = 0; i < suite->case_count; i++)
        mk_suggester_offer(&suggester, mk_suite_case_name(suite, i).text);
    return mk_fail(diag, "no-cases", MK_IN_FILE(suite->path),
                   "no case matches the filter '%s'" MK_CURE "%s", filter,
                   mk_suggester_cure(&suggester).text);
}

static bool start_choice(Choice *choice, const MkSuite *suite, MkArena *arena, MkDiag *diag) {
    const size_t count = suite->case_count;
    *choice = (Choice){mk_arena_alloc(arena, count, sizeof *choice->sorted, diag),
                       mk_arena_alloc(arena, count, sizeof *choice->is_chosen, diag), count};
    if (!choice->sorted || !choice->is_chosen)
        return false;
    for (size_t i = 0; i < count; i++) {
        choice->is_chosen[i] = false;
        choice->sorted[i] =
            (Candidate){mk_arena_copy(arena, mk_suite_case_name(suite, i).text, diag), i};
        if (!choice->sorted[i].name)
            return false;
    }
    qsort(choice->sorted, count, sizeof *choice->sorted, by_name);
    return true;
}

bool mk_suite_filter(const MkSuite *suite, MkStrings filters, MkCountArray *chosen, MkDiag *diag) {
    MkArena arena = {0};
    Choice choice;
    bool ok = start_choice(&choice, suite, &arena, diag);
    for (size_t i = 0; ok && i < filters.count; i++)
        ok =
            apply_filter(&choice, filters.items[i]) || fail_to_match(suite, filters.items[i], diag);
    for (size_t i = 0; ok && i < choice.count; i++)
        if (filters.count == 0 || choice.is_chosen[i])
            mk_array_push(chosen, i);
    mk_arena_free(&arena);
    return ok && mk_array_check(chosen, diag);
}
