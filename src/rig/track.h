/* One number that changes with time, through keys. */
#pragma once

#include "base/buffer.h"
#include "base/maths.h"

typedef enum MkCurve { MK_CURVE_STEP, MK_CURVE_LINEAR, MK_CURVE_HERMITE, MK_CURVE_BEZIER } MkCurve;

/* In the order of MkCurve, then NULL. */
extern const char *const mk_curve_names[];

typedef struct MkKeyframe {
    double time, value;
    double slope;  /* of a Hermite curve, in units a second; mk_track_finish sets it */
    MkCurve curve; /* from this key to the next */
    float ease[4]; /* a Bézier curve's inner points, x1 y1 x2 y2, between (0, 0) and (1, 1) */
    versors turn;  /* of an orientation, whose `value` is the angle turned so far */
} MkKeyframe;

typedef MK_ARRAY(MkKeyframe) MkKeyframeArray;

typedef struct MkTrack {
    size_t channel;
    MkKeyframeArray keys; /* at least one, in order of time */
    double period;        /* 0 unless it loops */
    double gain;          /* what each period adds, so that a walk goes on walking */
} MkTrack;

/* Call once all the keys are there. A loop whose keys do not span its period is led back to its
 * first. */
void mk_track_close(MkTrack *track, double period);
void mk_track_finish(MkTrack *track, bool accumulates);

/* A time as a share of the way from one key's value to the next's. */
typedef struct MkBlend {
    const MkKeyframe *from, *to;
    double share;
    double periods; /* whole ones that have passed */
} MkBlend;

MkBlend mk_track_locate(const MkTrack *track, double time);
double mk_track_value(const MkTrack *track, double time);
