#include "frontends/cli/terminal.h"

#include "base/limits.h"
#include "base/output.h"
#include "base/records.h"
#include "render/painting/backends.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct MkWarningTally {
    char code[40];
    size_t count;
} Tally;

/* Counts a warning, and returns how many have had its code, this one included. */
static size_t count_warning(MkTerminal *terminal, const char *code) {
    for (size_t i = 0; i < terminal->tallies.count; i++) {
        Tally *tally = &terminal->tallies.items[i];
        if (strcmp(tally->code, code) == 0)
            return ++tally->count;
    }
    Tally first = {.count = 1};
    snprintf(first.code, sizeof first.code, "%s", code);
    mk_array_push(&terminal->tallies, first);
    return 1;
}

void mk_terminal_report(void *terminal, const MkRecord *record) {
    MkTerminal *self = terminal;
    if (self->quiet && record->severity != MK_SEVERITY_ERROR)
        return;
    if (record->severity == MK_SEVERITY_WARNING &&
        count_warning(self, record->code) > MK_MAX_WARNINGS_OF_A_KIND)
        return;
    const bool is_fallback = strcmp(record->code, MK_FALLBACK_CODE) == 0;
    if (is_fallback && self->has_noted_fallback)
        return;
    self->has_noted_fallback |= is_fallback;
    MkBuffer text = {0};
    mk_record_format(record, &text);
    if (text.failed)
        fputs("manikin: error: out of memory\n", stderr);
    else
        mk_write_all(STDERR_FILENO, text.data, text.size);
    mk_buffer_free(&text);
}

void mk_terminal_close(MkTerminal *terminal) {
    for (size_t i = 0; i < terminal->tallies.count; i++) {
        const Tally *tally = &terminal->tallies.items[i];
        if (tally->count > MK_MAX_WARNINGS_OF_A_KIND)
            fprintf(stderr, "manikin: note: %zu more like that (%s) not shown\n",
                    tally->count - MK_MAX_WARNINGS_OF_A_KIND, tally->code);
    }
    mk_array_free(&terminal->tallies);
}
