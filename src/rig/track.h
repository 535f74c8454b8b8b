/* A track animates one value by interpolating between keyframes. */
#pragma once

#include "base/buffer.h"
#include "base/maths.h"
#include "rig/animation.h"

typedef enum MkCurve { MK_CURVE_STEP, MK_CURVE_LINEAR, MK_CURVE_HERMITE, MK_CURVE_BEZIER } MkCurve;

/* The curves' names, in the order of MkCurve and followed by NULL. */
extern const char *const mk_curve_names[];

typedef struct MkKeyframe {
    double time, value;
    double slope;  /* a Hermite curve's tangent, in units per second; set by mk_track_finish */
    MkCurve curve; /* the interpolation from this key to the next */
    float ease[4]; /* a Bézier curve's inner points, x1 y1 x2 y2, between (0, 0) and (1, 1) */
    versors
        rotation; /* the quaternion in a rotation track, where `value` is the angle turned so far */
} MkKeyframe;

typedef MK_ARRAY(MkKeyframe) MkKeyframeArray;

/* A track may follow a model's curve in place of keys of its own. */
typedef struct MkCurveBinding {
    const MkAnimationCurve *curve; /* NULL if it does not */
    const mat4s *rest;             /* the transform of the joint that it drives; NULL for a morph */
    uint32_t component;            /* which of the joint's axes, or of the curve's weights */
} MkCurveBinding;

typedef struct MkTrack {
    size_t channel;       /* what the track drives; see MkChannel */
    MkKeyframeArray keys; /* at least one, in order of time; or none if there is a binding */
    MkCurveBinding binding;
    double period;      /* in seconds; 0 unless the track loops */
    double loop_offset; /* added to the value with each loop, so that a walk keeps advancing */
} MkTrack;

/* Sets the period, once all the keys have been added. If the keys of a loop do not span its period,
 * this appends a copy of the first key one period later. */
void mk_track_set_period(MkTrack *track, double period);
/* Computes the slopes, as the last step of building a track. If `accumulates` is set, each loop
 * starts from the value at which the one before ended. */
void mk_track_finish(MkTrack *track, bool accumulates);

/* The two keys around a time, and how to interpolate between them. */
typedef struct MkKeyframeBlend {
    const MkKeyframe *from, *to;
    double fraction; /* the weight of `to` after easing, which may overshoot 0 or 1 */
    double periods;  /* the number of whole periods that have passed */
} MkKeyframeBlend;

MkKeyframeBlend mk_track_locate(const MkTrack *track, double time);
/* Returns how many whole periods of a model's animation lie before a time. Its very end belongs to
 * the first, because the last key need not be just like the first. */
double mk_periods_before(double period, double time);
double mk_track_value(const MkTrack *track, double time);
