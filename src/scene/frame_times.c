#include "scene/frame_times.h"

static bool is_integer(double number) {
    return fabs(number - round(number)) < 1e-6;
}

bool mk_frame_times_plan(MkFrameTimes *frames, MkSpan span, const MkTimeSettings *settings,
                         double default_fps, MkDiag *diag) {
    const double period = span.to - span.from;
    const double fps = MK_VALUE_OR(settings->fps, default_fps);
    const double from = MK_VALUE_OR(settings->from, span.from);
    const double to = MK_VALUE_OR(settings->to, span.loops ? from + period : fmax(from, span.to));
    const double length = fabs(to - from);
    const bool loops = span.loops && period > 0 && length > 0 && is_integer(length / period);
    const double wanted = length * fps;
    const double steps = settings->count.is_set ? (double)settings->count.value - !loops
                         : loops                ? fmax(1, round(wanted))
                                                : ceil(wanted - 1e-6);
    if (steps > MK_MAX_FRAMES)
        return mk_fail(diag, "too-many-frames", MK_NOWHERE,
                       "%.0f frames are more than the %d that a run may have" MK_CURE
                       "choose a part with --from and --to, or lower --fps",
                       steps, MK_MAX_FRAMES);
    const bool adjusts_fps =
        length > 0 && steps > 0 && (settings->count.is_set || (loops && !is_integer(wanted)));
    *frames = (MkFrameTimes){(size_t)fabs(steps) + !loops,
                             adjusts_fps ? steps / length : fps,
                             fmin(from, to),
                             fmax(from, to),
                             to < from,
                             loops};
    return true;
}

double mk_frame_time(const MkFrameTimes *frames, size_t index) {
    return fmin(frames->first +
                    (double)(frames->backwards ? frames->count - 1 - index : index) / frames->fps,
                frames->last);
}
