/* One line of a schedule, with its names not yet looked up. */
#pragma once

#include "base/text.h"

typedef enum MkScheduleVerb {
    MK_VERB_ACTIVITY,
    MK_VERB_WALK,
    MK_VERB_TAKE,
    MK_VERB_PUT,
    MK_VERB_APPEAR,
    MK_VERB_LEAVE
} MkScheduleVerb;

typedef struct MkScheduleLine {
    MkScheduleVerb kind;
    int line;
    double start, end;
    bool is_open; /* the line gives no end, so `end` is its start */
    const char *agent;
    const char *names[2]; /* the fields after the agent; empty if they are left out */
    size_t actor;         /* for the caller */
} MkScheduleLine;

typedef MK_ARRAY(MkScheduleLine) MkScheduleLineArray;

/* Appends a cue for each line that has one. They point into the text, which is cut up. */
bool mk_schedule_lines_parse(char *text, const char *path, MkScheduleLineArray *entries,
                             MkDiag *diag);
