#include "rig/animation.h"

#include "base/elementary.h"
#include "base/limits.h"

#include <string.h>

/* Curves that end within this fraction of their greatest excursion count as closed. Many loops
 * leave out their last frame, and so end one step short. */
static const double CLOSING_FRACTION = 0.15;

/* An animation that travels is taken for a gait if it turns at least this many joints. */
enum { MIN_JOINTS_IN_GAIT = 4 };

/* The two keys around a time. Outside the curve, both are the nearer end. */
typedef struct Segment {
    size_t from, to;
    double seconds, fraction;
} Segment;

static Segment locate(const MkAnimationCurve *curve, double time) {
    const float *times = curve->times;
    /* The keys' times are floats, so a time of 0.1 must be rounded too in order to reach its key.
     */
    const float rounded = (float)time;
    size_t low = 0;
    size_t high = curve->key_count - 1;
    if (rounded < times[low])
        return (Segment){low, low, 0, 0};
    if (rounded >= times[high])
        return (Segment){high, high, 0, 0};
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(times[middle] <= rounded ? &low : &high) = middle;
    }
    const double seconds = (double)times[high] - times[low];
    const bool holds = curve->interpolation == MK_INTERPOLATION_STEP || rounded == times[low];
    return (Segment){low, high, seconds, holds ? 0 : (time - times[low]) / seconds};
}

const float *mk_curve_key(const MkAnimationCurve *curve, size_t key) {
    return curve->values +
           curve->width * (curve->interpolation == MK_INTERPOLATION_CUBIC ? 3 * key + 1 : key);
}

static float interpolate(const MkAnimationCurve *curve, Segment segment, size_t component) {
    const float *from = mk_curve_key(curve, segment.from) + component;
    const float *to = mk_curve_key(curve, segment.to) + component;
    const double t = segment.fraction;
    if (curve->interpolation != MK_INTERPOLATION_CUBIC)
        return (float)(*from + ((double)*to - *from) * t);
    const double out_tangent = *(from + curve->width) * segment.seconds;
    const double in_tangent = *(to - curve->width) * segment.seconds;
    const double value = *from + ((double)*to - *from) * t * t * (3 - 2 * t) +
                         t * (1 - t) * ((1 - t) * out_tangent - t * in_tangent);
    return (float)mk_clamp(value, -MK_MAX_MAGNITUDE, MK_MAX_MAGNITUDE);
}

float mk_curve_number(const MkAnimationCurve *curve, size_t component, double time) {
    return interpolate(curve, locate(curve, time), component);
}

vec3s mk_curve_vector(const MkAnimationCurve *curve, double time) {
    const Segment segment = locate(curve, time);
    return mk_vec3(interpolate(curve, segment, 0), interpolate(curve, segment, 1),
                   interpolate(curve, segment, 2));
}

static versors rotation_at_key(const MkAnimationCurve *curve, size_t key) {
    versors rotation;
    memcpy(rotation.raw, mk_curve_key(curve, key), sizeof rotation.raw);
    return mk_quat_normalize(rotation);
}

versors mk_curve_rotation(const MkAnimationCurve *curve, double time) {
    const Segment segment = locate(curve, time);
    if (curve->interpolation != MK_INTERPOLATION_CUBIC)
        return mk_slerp(rotation_at_key(curve, segment.from), rotation_at_key(curve, segment.to),
                        segment.fraction);
    versors rotation;
    for (size_t i = 0; i < 4; i++)
        rotation.raw[i] = interpolate(curve, segment, i);
    return mk_quat_normalize(rotation);
}

/* How far a curve is from its first value: at its last key, and at most. */
typedef struct Excursion {
    double last, greatest;
} Excursion;

static double distance_from_start(const MkAnimationCurve *curve, size_t key) {
    if (curve->property == MK_PROPERTY_ROTATION)
        return mk_angle_between(rotation_at_key(curve, 0), rotation_at_key(curve, key));
    double square = 0;
    for (size_t i = 0; i < curve->width; i++)
        square += mk_pow((double)mk_curve_key(curve, key)[i] - mk_curve_key(curve, 0)[i], 2);
    return sqrt(square);
}

static Excursion excursion_of(const MkAnimationCurve *curve) {
    /* Exporters leave rounding noise in curves that are meant to be constant. */
    const float *start = mk_curve_key(curve, 0);
    const double noise = 1e-4 * (curve->property == MK_PROPERTY_TRANSLATION
                                     ? glms_vec3_norm(mk_vec3(start[0], start[1], start[2]))
                                     : 1);
    Excursion excursion = {0};
    for (size_t key = 1; key < curve->key_count; key++) {
        excursion.last = distance_from_start(curve, key);
        excursion.greatest = fmax(excursion.greatest, excursion.last);
    }
    return excursion.greatest > noise ? excursion : (Excursion){0};
}

MkAnimationEnding mk_animation_ending(const MkAnimation *animation) {
    Excursion totals[MK_PROPERTY_COUNT] = {{0}};
    MkAnimationEnding ending = {.loops = animation->duration >= MK_SHORTEST_PERIOD};
    Excursion travel = {0};
    size_t turning_joints = 0;
    for (size_t i = 0; i < animation->curve_count; i++) {
        const MkAnimationCurve *curve = &animation->curves[i];
        const Excursion own = excursion_of(curve);
        totals[curve->property].last += own.last;
        totals[curve->property].greatest += own.greatest;
        turning_joints += curve->property == MK_PROPERTY_ROTATION && own.greatest > 0;
        if (curve->property == MK_PROPERTY_TRANSLATION && own.last > own.greatest / 2 &&
            (!ending.travel || curve->node < ending.travel->node)) {
            ending.travel = curve;
            travel = own;
        }
    }
    if (turning_joints >= MIN_JOINTS_IN_GAIT)
        totals[MK_PROPERTY_TRANSLATION].last -= travel.last;
    for (MkProperty property = 0; property < MK_PROPERTY_COUNT; property++)
        ending.loops &= totals[property].last <= CLOSING_FRACTION * totals[property].greatest;
    return ending;
}
