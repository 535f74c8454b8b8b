/* A place in a log that is being watched at its own pace. */
#pragma once

#include "session/replay/replay.h"

/* Zero is the start. */
typedef struct MkPlayhead {
    size_t next;
    double reached; /* when the event before it was due */
} MkPlayhead;

bool mk_playhead_has_more(const MkPlayhead *playhead, const MkLog *log);

/* The next event, if it is due by then, for the caller to play. Else NULL. */
const MkEvent *mk_playhead_take(MkPlayhead *playhead, const MkLog *log, double now);

/* Draws the session with its pointer, part of the way into the next event, so that a drag or a wait
 * is seen to happen. */
bool mk_playhead_paint(const MkPlayhead *playhead, MkReplay *replay, double now, MkSize size,
                       MkImage *image, MkDiag *diag);

/* In seconds. */
double mk_log_length(const MkLog *log);
