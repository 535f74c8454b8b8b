/* Chooses the instants at which a span of time is drawn. Times are in seconds. */
#pragma once

#include "scene/world.h"

/* Holds the user's choice of instants. */
typedef struct MkTimeSettings {
    MkOptionalDouble from, to, fps;
    MK_OPTIONAL(int) count;
} MkTimeSettings;

typedef struct MkFrameTimes {
    size_t count;
    /* This may differ a little from the rate that was asked for, so that a loop closes exactly. */
    double fps;
    double first, last; /* first <= last, even when playing backwards */
    bool backwards, loops;
} MkFrameTimes;

/* A loop leaves out its last instant, which would repeat the first. Any other span includes it. */
bool mk_frame_times_plan(MkFrameTimes *frames, MkSpan span, const MkTimeSettings *settings,
                         double default_fps, MkDiag *diag);
double mk_frame_time(const MkFrameTimes *frames, size_t index);
