/* Parses the lines of a schedule, without looking up the names in them. */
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
    bool is_open;         /* the line gives no end, so `end` is its start */
    const char *agent;    /* the actor's name, as it is written */
    const char *names[2]; /* the fields after the agent; empty if they are left out */
    size_t actor;         /* the actor's index, which the caller fills in */
} MkScheduleLine;

typedef MK_ARRAY(MkScheduleLine) MkScheduleLineArray;

/* Appends every line that is not blank or a comment. The text is split in place, and the results
 * point into it. */
bool mk_schedule_lines_parse(char *text, const char *path, MkScheduleLineArray *lines,
                             MkDiag *diag);
