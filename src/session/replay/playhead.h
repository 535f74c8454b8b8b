/* A playhead is the position in a log that is being played in real time. Times are in seconds from
 * the start of the log. */
#pragma once

#include "session/replay/replay.h"

/* A zeroed playhead is at the start of the log. */
typedef struct MkPlayhead {
    size_t next;
    double previous_due; /* when the previous event was due */
} MkPlayhead;

bool mk_playhead_has_more(const MkPlayhead *playhead, const MkLog *log);

/* Returns the next event for the caller to play, and steps past it. Returns NULL if no event is due
 * by `now`. */
const MkEvent *mk_playhead_take(MkPlayhead *playhead, const MkLog *log, double now);

/* Draws the session with its pointer, part of the way into the next event, so that a drag or a wait
 * is seen to happen. */
bool mk_playhead_paint(const MkPlayhead *playhead, MkReplay *replay, double now, MkSize size,
                       MkImage *image, MkDiag *diag);

/* Returns how many seconds the log takes to play. */
double mk_log_length(const MkLog *log);
