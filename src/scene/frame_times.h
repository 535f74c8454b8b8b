/* The instants at which a span of time is drawn. */
#pragma once

#include "scene/world.h"

/* Which instants a user asks for. */
typedef struct MkTimeSettings {
    MkOptionalDouble from, to, fps;
    MK_OPTIONAL(int) count;
} MkTimeSettings;

typedef struct MkFrameTimes {
    size_t count;
    double fps;         /* a little off what was asked for, if a loop needs that to close */
    double first, last; /* in order of time */
    bool backwards, loops;
} MkFrameTimes;

/* A loop leaves out its last instant, which is its first again, and a one-shot includes it. */
bool mk_frame_times_plan(MkFrameTimes *frames, MkSpan span, const MkTimeSettings *settings,
                         double usual_fps, MkDiag *diag);
double mk_frame_time(const MkFrameTimes *frames, size_t index);
