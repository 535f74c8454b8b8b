/* One line of a schedule, with its names not yet looked up. */
#pragma once

#include "base/text.h"

typedef enum MkCueKind {
    MK_CUE_ACTIVITY,
    MK_CUE_WALK,
    MK_CUE_TAKE,
    MK_CUE_PUT,
    MK_CUE_APPEAR,
    MK_CUE_LEAVE
} MkCueKind;

typedef struct MkCue {
    MkCueKind kind;
    int line;
    double start, end; /* the end is NaN if there is none yet */
    const char *agent;
    const char *names[2]; /* the fields after the agent; empty if they are left out */
    size_t actor;         /* for the caller */
} MkCue;

/* Appends a cue for each line that has one. They point into the text, which is cut up. */
bool mk_cues_parse(char *text, const char *path, MkBuffer *cues, MkDiag *diag);
