#include "rig/track.h"

#include "rig/trs_joint.h"

const char *const mk_curve_names[] = {"step", "linear", "hermite", "bezier", NULL};

void mk_track_set_period(MkTrack *track, double period) {
    const MkKeyframe *keys = track->keys.items;
    MkKeyframe repeated = keys[0];
    repeated.time += period;
    track->period = period;
    if (period > 0 && keys[track->keys.count - 1].time < repeated.time)
        mk_array_push(&track->keys, repeated);
}

/* Returns Fritsch and Butland's weighted harmonic mean of two secants, which keeps the curve from
 * overshooting its keys. Each argument points to the first key of a segment. */
static double slope_between(const MkKeyframe *before, const MkKeyframe *after) {
    const double spans[] = {before[1].time - before[0].time, after[1].time - after[0].time};
    const double secants[] = {(before[1].value - before[0].value) / spans[0],
                              (after[1].value - after[0].value) / spans[1]};
    if (secants[0] * secants[1] <= 0)
        return 0;
    const double weights[] = {2 * spans[1] + spans[0], spans[1] + 2 * spans[0]};
    return (weights[0] + weights[1]) / (weights[0] / secants[0] + weights[1] / secants[1]);
}

void mk_track_finish(MkTrack *track, bool accumulates) {
    MkKeyframe *keys = track->keys.items;
    const size_t last = track->keys.count - 1;
    for (size_t i = 1; i < last; i++)
        keys[i].slope = slope_between(&keys[i - 1], &keys[i]);
    /* A track that does not loop starts and ends with a slope of zero. */
    if (track->period == 0 || last == 0)
        return;
    keys[0].slope = keys[last].slope = slope_between(&keys[last - 1], &keys[0]);
    track->loop_offset = accumulates ? keys[last].value - keys[0].value : 0;
}

/* Evaluates the cubic Bézier curve whose control values are 0, `first`, `second` and 1. */
static double cubic(double first, double second, double t) {
    return 3 * t * (1 - t) * ((1 - t) * first + t * second) + t * t * t;
}

/* Returns the easing curve's y at `x`. Bisection finds t, which works because both inner points
 * have an x between 0 and 1, so that x increases with t. */
static double ease(const float points[4], double x) {
    double t = 0.5;
    for (int halvings = 2; halvings < 50; halvings++)
        t += ldexp(cubic(points[0], points[2], t) < x ? 1 : -1, -halvings);
    return cubic(points[1], points[3], t);
}

static double eased_fraction(const MkKeyframe *from, const MkKeyframe *to, double time) {
    const double span = to->time - from->time;
    const double along = (time - from->time) / span;
    const double rise = to->value - from->value;
    if (from->curve == MK_CURVE_STEP || along <= 0 || rise == 0)
        return 0;
    if (from->curve == MK_CURVE_HERMITE)
        return cubic(from->slope * span / rise / 3, 1 - to->slope * span / rise / 3, along);
    return from->curve == MK_CURVE_BEZIER ? ease(from->ease, along) : along;
}

MkKeyframeBlend mk_track_locate(const MkTrack *track, double time) {
    const MkKeyframe *keys = track->keys.items;
    /* Times carry rounding errors: 0.7 - 0.4 falls just short of 0.3, but must reach a key
     * there. */
    const double tolerance = 1e-10 + 1e-15 * fabs(time);
    const double periods =
        track->period > 0 ? floor((time + tolerance - keys[0].time) / track->period) : 0;
    time -= periods * track->period;
    size_t low = 0;
    size_t high = track->keys.count - 1;
    if (time <= keys[low].time || time + tolerance >= keys[high].time) {
        const MkKeyframe *end = &keys[time <= keys[low].time ? low : high];
        return (MkKeyframeBlend){end, end, 0, periods};
    }
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(keys[middle].time <= time + tolerance ? &low : &high) = middle;
    }
    return (MkKeyframeBlend){&keys[low], &keys[high], eased_fraction(&keys[low], &keys[high], time),
                             periods};
}

double mk_periods_before(double period, double time) {
    return period > 0 && (time < 0 || (float)time > (float)period) ? floor(time / period) : 0;
}

static double bound_value(const MkTrack *track, double time) {
    const MkCurveBinding *binding = &track->binding;
    time -= mk_periods_before(track->period, time) * track->period;
    if (!binding->rest)
        return mk_curve_number(binding->curve, binding->component, time);
    double values[MK_AXIS_COUNT];
    mk_trs_joint_sample(binding->curve, binding->rest, time, values);
    return values[binding->component];
}

double mk_track_value(const MkTrack *track, double time) {
    if (track->binding.curve)
        return bound_value(track, time);
    const MkKeyframeBlend blend = mk_track_locate(track, time);
    return blend.from->value + (blend.to->value - blend.from->value) * blend.fraction +
           blend.periods * track->loop_offset;
}
