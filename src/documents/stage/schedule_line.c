#include "documents/stage/schedule_line.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char *const verbs[] = {"activity", "walk", "take", "put", "appear", "leave", NULL};

static const struct {
    const char *form;
    size_t least_names, most_names;
} shapes[] = {
    [MK_VERB_ACTIVITY] = {"activity|primitive|START|END|AGENT|GESTURE|", 1, 1},
    [MK_VERB_WALK] = {"walk|START|END|AGENT|PLACE|", 1, 1},
    [MK_VERB_TAKE] = {"take|TIME|AGENT|PROP|[NODE|]", 1, 2},
    [MK_VERB_PUT] = {"put|TIME|AGENT|PROP|PLACE|", 2, 2},
    [MK_VERB_APPEAR] = {"appear|TIME|AGENT|[PLACE|]", 0, 1},
    [MK_VERB_LEAVE] = {"leave|TIME|AGENT|", 0, 0},
};

typedef struct Line {
    char *rest;
    MkWhere where;
    MkScheduleVerb kind;
    MkDiag *diag;
} Line;

/* Empty past the end. */
static const char *next_field(Line *line) {
    return line->rest ? mk_trim(strsep(&line->rest, "|")) : "";
}

static bool reject(const Line *line, const char *cause) {
    return mk_fail(line->diag, "bad-schedule", line->where, "%s" MK_CURE "the form is: %s", cause,
                   shapes[line->kind].form);
}

static bool parse_time(const Line *line, const char *field, double *time) {
    return (mk_parse_number(field, time) && fabs(*time) <= MK_MAX_SECONDS) ||
           reject(
               line,
               mk_phrase("'%.60s' is not a number of seconds within %g, with a point for decimals",
                         field, MK_MAX_SECONDS)
                   .text);
}

static bool read_entry(Line *line, MkScheduleLine *entry) {
    const char *verb = next_field(line);
    const int kind = mk_word_index(verbs, verb);
    if (kind < 0)
        return mk_fail(line->diag, "bad-schedule", line->where,
                       "a line cannot start with '%.60s'" MK_CURE "part the fields with |; %s",
                       verb, mk_suggest(verb, verbs).text);
    *entry = (MkScheduleLine){.kind = line->kind = (MkScheduleVerb)kind, .line = line->where.line};
    if (kind == MK_VERB_ACTIVITY && strcasecmp(next_field(line), "primitive") != 0)
        return reject(line, "only primitive activities are played");
    if (!parse_time(line, next_field(line), &entry->start))
        return false;
    entry->end = entry->start;
    if (kind <= MK_VERB_WALK) {
        const char *end = next_field(line);
        entry->is_open = !*end || strcmp(end, "-") == 0;
        if (!entry->is_open && !parse_time(line, end, &entry->end))
            return false;
    }
    if (entry->end < entry->start)
        return mk_fail(line->diag, "end-before-start", line->where,
                       "this ends at %.15g, before its start at %.15g" MK_CURE
                       "swap the two, or leave the end empty if there is none yet",
                       entry->end, entry->start);
    entry->agent = next_field(line);
    bool is_short = !*entry->agent;
    for (size_t i = 0; i < MK_COUNT(entry->names); i++) {
        entry->names[i] = i < shapes[kind].most_names ? next_field(line) : "";
        is_short |= i < shapes[kind].least_names && !*entry->names[i];
    }
    if (is_short)
        return reject(line, "a field is missing");
    return !line->rest || !line->rest[strspn(line->rest, "| \t")] ||
           reject(line, "there is a field too many");
}

bool mk_schedule_lines_parse(char *text, const char *path, MkScheduleLineArray *entries,
                             MkDiag *diag) {
    Line line = {.where = MK_IN_FILE(path), .diag = diag};
    while ((line.rest = mk_next_line(&text))) {
        if (++line.where.line > MK_MAX_SCHEDULE_LINES)
            return mk_fail(diag, "bad-schedule", line.where,
                           "a schedule may have at most %d lines" MK_CURE "split it",
                           MK_MAX_SCHEDULE_LINES);
        line.rest = mk_trim(line.rest);
        MkScheduleLine entry;
        if (!*line.rest || *line.rest == '#')
            continue;
        if (!read_entry(&line, &entry))
            return false;
        mk_array_push(entries, entry);
    }
    return mk_array_check(entries, diag);
}
