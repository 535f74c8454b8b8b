/* The instants at which a span of time is drawn. */
#pragma once

#include "world/world.h"

/* What was asked for; NaN or 0 for the rest. */
typedef struct MkPacing {
    double from, to, fps;
    size_t count;
} MkPacing;

typedef struct MkFrames {
    size_t count;
    double fps;         /* a little off what was asked for, if a loop needs that to close */
    double first, last; /* in order of time */
    bool backwards, loops;
} MkFrames;

/* A loop leaves out its last instant, which is its first again, and a one-shot includes it. */
bool mk_frames_plan(MkFrames *frames, MkSpan span, MkPacing pacing, MkDiag *diag);
double mk_frames_time(const MkFrames *frames, size_t index);
