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
    size_t min_names, max_names;
} syntax[] = {
    [MK_VERB_ACTIVITY] = {"activity|primitive|START|END|AGENT|GESTURE|", 1, 1},
    [MK_VERB_WALK] = {"walk|START|END|AGENT|PLACE|", 1, 1},
    [MK_VERB_TAKE] = {"take|TIME|AGENT|PROP|[NODE|]", 1, 2},
    [MK_VERB_PUT] = {"put|TIME|AGENT|PROP|PLACE|", 2, 2},
    [MK_VERB_APPEAR] = {"appear|TIME|AGENT|[PLACE|]", 0, 1},
    [MK_VERB_LEAVE] = {"leave|TIME|AGENT|", 0, 0},
};

typedef struct Parser {
    char *rest;
    MkWhere where;
    MkScheduleVerb kind;
    MkDiag *diag;
} Parser;

/* Returns an empty string once there are no more fields. */
static const char *next_field(Parser *parser) {
    return parser->rest ? mk_trim(strsep(&parser->rest, "|")) : "";
}

static bool reject(const Parser *parser, const char *cause) {
    return mk_fail(parser->diag, "bad-schedule", parser->where, "%s" MK_CURE "the form is: %s",
                   cause, syntax[parser->kind].form);
}

static bool parse_time(const Parser *parser, const char *field, double *time) {
    return (mk_parse_number(field, time) && fabs(*time) <= MK_MAX_SECONDS) ||
           reject(
               parser,
               mk_phrase("'%.60s' is not a number of seconds within %g, with a point for decimals",
                         field, MK_MAX_SECONDS)
                   .text);
}

static bool parse_line(Parser *parser, MkScheduleLine *line) {
    const char *verb = next_field(parser);
    const int kind = mk_word_index(verbs, verb);
    if (kind < 0)
        return mk_fail(parser->diag, "bad-schedule", parser->where,
                       "a line cannot start with '%.60s'" MK_CURE "part the fields with |; %s",
                       verb, mk_suggest(verb, verbs).text);
    *line =
        (MkScheduleLine){.kind = parser->kind = (MkScheduleVerb)kind, .line = parser->where.line};
    if (kind == MK_VERB_ACTIVITY && strcasecmp(next_field(parser), "primitive") != 0)
        return reject(parser, "only primitive activities are played");
    if (!parse_time(parser, next_field(parser), &line->start))
        return false;
    line->end = line->start;
    if (kind <= MK_VERB_WALK) {
        const char *end = next_field(parser);
        line->is_open = !*end || strcmp(end, "-") == 0;
        if (!line->is_open && !parse_time(parser, end, &line->end))
            return false;
    }
    if (line->end < line->start)
        return mk_fail(parser->diag, "end-before-start", parser->where,
                       "this ends at %.15g, before its start at %.15g" MK_CURE
                       "swap the two, or leave the end empty if there is none yet",
                       line->end, line->start);
    line->agent = next_field(parser);
    bool lacks_field = !*line->agent;
    for (size_t i = 0; i < MK_COUNT(line->names); i++) {
        line->names[i] = i < syntax[kind].max_names ? next_field(parser) : "";
        lacks_field |= i < syntax[kind].min_names && !*line->names[i];
    }
    if (lacks_field)
        return reject(parser, "a field is missing");
    return !parser->rest || !parser->rest[strspn(parser->rest, "| \t")] ||
           reject(parser, "there is a field too many");
}

bool mk_schedule_lines_parse(char *text, const char *path, MkScheduleLineArray *lines,
                             MkDiag *diag) {
    Parser parser = {.where = MK_IN_FILE(path), .diag = diag};
    while ((parser.rest = mk_next_line(&text))) {
        if (++parser.where.line > MK_MAX_SCHEDULE_LINES)
            return mk_fail(diag, "bad-schedule", parser.where,
                           "a schedule may have at most %d lines" MK_CURE "split it",
                           MK_MAX_SCHEDULE_LINES);
        parser.rest = mk_trim(parser.rest);
        MkScheduleLine line;
        if (!*parser.rest || *parser.rest == '#')
            continue;
        if (!parse_line(&parser, &line))
            return false;
        mk_array_push(lines, line);
    }
    return mk_array_check(lines, diag);
}
