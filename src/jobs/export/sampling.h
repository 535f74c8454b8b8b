/* Approximates any curve by keys that are joined with straight lines, or with shortest turns. It
 * halves each span until that fits, so keys are dense only where the curve bends. */
#pragma once

#include "base/array.h"

typedef MK_ARRAY(double) MkTimeArray;

typedef struct MkCurveSource {
    void (*evaluate)(void *context, double time, float *value);
    void *context;
    size_t width;     /* the numbers in one value */
    bool is_rotation; /* a value is a quaternion, and the tolerance is in radians */
    double tolerance;
} MkCurveSource;

/* The times increase, and each key has `width` values. A jump is two keys a moment apart. */
typedef struct MkSampledCurve {
    MK_ARRAY(float) times, values;
} MkSampledCurve;

/* Replaces the keys with those from 0 to `duration`. `corners` must hold the times at which the
 * curve may change abruptly or turn back, in any order. Sampling stops early once there are more
 * than `max_values`. */
bool mk_sample_curve(const MkCurveSource *source, MkTimeArray *corners, double duration,
                     size_t max_values, MkSampledCurve *keys, MkDiag *diag);

/* Returns how far apart two values are, in the units of the tolerance. */
double mk_curve_distance(const MkCurveSource *source, const float *a, const float *b);
