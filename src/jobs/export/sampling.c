#include "jobs/export/sampling.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

/* Anything that happens faster than this, in seconds, is a jump. */
static const double MOMENT = 1e-7;

/* No tolerance is less than this fraction of a value, because floats are no more exact. */
static const double NOISE = 2e-6;

typedef struct Sampler {
    const MkCurveSource *source;
    MkSampledCurve *keys;
    double from;                  /* the exact time of the last key */
    float *end, *probe, *between; /* each has room for one value */
} Sampler;

static versors as_rotation(const float *value) {
    return (versors){{value[0], value[1], value[2], value[3]}};
}

double mk_curve_distance(const MkCurveSource *source, const float *a, const float *b) {
    if (source->is_rotation) {
        const versors step = mk_quat_mul(glms_quat_conjugate(as_rotation(a)), as_rotation(b));
        return 2 * glms_vec3_norm(step.imag);
    }
    double sum = 0;
    for (size_t i = 0; i < source->width; i++)
        sum += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
    return sqrt(sum);
}

static float *key_from_end(const Sampler *sampler, size_t back) {
    return sampler->keys->values.items + sampler->keys->values.count -
           (back + 1) * sampler->source->width;
}

static void interpolate(const Sampler *sampler, double fraction) {
    const float *start = key_from_end(sampler, 0);
    if (sampler->source->is_rotation) {
        const versors turn = mk_slerp(as_rotation(start), as_rotation(sampler->end), fraction);
        memcpy(sampler->between, turn.raw, sizeof turn.raw);
        return;
    }
    for (size_t i = 0; i < sampler->source->width; i++)
        sampler->between[i] = (float)(start[i] + ((double)sampler->end[i] - start[i]) * fraction);
}

/* Returns whether one span from the last key to `end` is near enough to the curve. */
static bool fits(const Sampler *sampler, double to) {
    /* A parabola strays most in the middle, and an S-curve at the other two. Those are irrational,
     * so that a whole number of turns cannot pass for none. */
    static const double fractions[] = {0.5, 0.21132486540518713, 0.78867513459481287};
    const MkCurveSource *source = sampler->source;
    const float *start = key_from_end(sampler, 0);
    /* Near half a turn, a reader might go round the other way. */
    if (source->is_rotation && mk_curve_distance(source, start, sampler->end) > 1.9)
        return false;
    double tolerance = fmax(source->tolerance, source->is_rotation ? NOISE : 0);
    for (size_t i = 0; i < source->width; i++)
        tolerance = fmax(tolerance, NOISE * fmaxf(fabsf(start[i]), fabsf(sampler->end[i])));
    const double span = to - sampler->from;
    for (size_t i = 0; i < MK_COUNT(fractions); i++) {
        /* A model's curves round the time to a float. */
        const double time =
            mk_clamp((float)(sampler->from + span * fractions[i]), sampler->from, to);
        source->evaluate(source->context, time, sampler->probe);
        interpolate(sampler, (time - sampler->from) / span);
        if (mk_curve_distance(source, sampler->probe, sampler->between) > tolerance)
            return false;
    }
    return true;
}

static float float_at_most(double time) {
    return (float)time > time ? nextafterf((float)time, -INFINITY) : (float)time;
}

/* Returns the time for a key that is needed before `to`, or `to` itself if there is no room. */
static double split(const Sampler *sampler, double to) {
    const MkCurveSource *source = sampler->source;
    const float last = *mk_array_last(&sampler->keys->times);
    const float just_before = nextafterf(float_at_most(to), -INFINITY);
    if (just_before <= last || to - sampler->from < MOMENT)
        return to;
    source->evaluate(source->context, just_before, sampler->probe);
    const double jump = mk_curve_distance(source, sampler->probe, sampler->end);
    const double change = mk_curve_distance(source, key_from_end(sampler, 0), sampler->end);
    if (jump > source->tolerance && jump > change / 8)
        return just_before;
    return mk_clamp((float)((sampler->from + to) / 2), nextafterf(last, INFINITY), just_before);
}

/* Adds `end` as a key. It replaces the last key if that is no earlier, or only holds a value. */
static bool add_key(const Sampler *sampler, float time) {
    MkSampledCurve *keys = sampler->keys;
    const size_t width = sampler->source->width;
    const size_t count = keys->times.count;
    /* Of the two quaternions for a rotation, readers expect the one nearer to the last. */
    if (count > 0 && sampler->source->is_rotation &&
        glms_quat_dot(as_rotation(key_from_end(sampler, 0)), as_rotation(sampler->end)) < 0)
        for (size_t i = 0; i < width; i++)
            sampler->end[i] *= -1;
    bool holds = count > 1;
    for (size_t i = 0; holds && i < width; i++)
        holds = key_from_end(sampler, 0)[i] == sampler->end[i] &&
                key_from_end(sampler, 1)[i] == sampler->end[i];
    if (holds || (count > 0 && time <= *mk_array_last(&keys->times))) {
        time = fmaxf(time, keys->times.items[--keys->times.count]);
        keys->values.count -= width;
    }
    return mk_array_push(&keys->times, time) && mk_array_append(&keys->values, sampler->end, width);
}

static int compare_descending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a < b) - (a > b);
}

bool mk_sample_curve(const MkCurveSource *source, MkTimeArray *corners, double duration,
                     size_t max_values, MkSampledCurve *keys, MkDiag *diag) {
    float *values = mk_alloc(3 * source->width, sizeof *values, diag);
    if (!values)
        return false;
    Sampler sampler = {source, keys, 0, values, values + source->width, values + 2 * source->width};
    keys->times.count = keys->values.count = 0;
    source->evaluate(source->context, 0, sampler.end);
    bool ok = add_key(&sampler, 0) && mk_array_push(corners, duration);
    /* The corners become a stack of the times that are still to be reached. */
    if (ok)
        qsort(corners->items, corners->count, sizeof *corners->items, compare_descending);
    while (ok && corners->count > 0 && keys->values.count <= max_values) {
        const double to = *mk_array_last(corners);
        if (to <= sampler.from || to > duration) {
            corners->count--;
            continue;
        }
        source->evaluate(source->context, to, sampler.end);
        const bool is_smooth = fits(&sampler, to);
        const double earlier = is_smooth ? to : split(&sampler, to);
        if (earlier < to) {
            ok = mk_array_push(corners, earlier);
            continue;
        }
        /* A jump's time is rounded down, so that it has happened when its exact time comes. */
        ok = add_key(&sampler, is_smooth ? (float)to : float_at_most(to));
        sampler.from = to;
    }
    free(values);
    return ok || mk_fail_memory(diag);
}
