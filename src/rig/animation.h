/* Animations as model files store them: curves of values for the properties of nodes. */
#pragma once

#include "base/array.h"
#include "base/maths.h"

typedef enum MkProperty {
    MK_PROPERTY_TRANSLATION,
    MK_PROPERTY_ROTATION, /* a quaternion, which need not be of unit length */
    MK_PROPERTY_SCALE,
    MK_PROPERTY_WEIGHTS, /* one for each morph target of the node's mesh */
    MK_PROPERTY_COUNT,
} MkProperty;

typedef enum MkInterpolation {
    MK_INTERPOLATION_LINEAR,
    MK_INTERPOLATION_STEP,
    MK_INTERPOLATION_CUBIC, /* each key has an in-tangent, a value and an out-tangent */
} MkInterpolation;

/* The values replace the node's own. Before the first key and after the last, they hold still. */
typedef struct MkAnimationCurve {
    uint32_t node; /* an index into the model's nodes */
    MkProperty property;
    MkInterpolation interpolation;
    size_t key_count;   /* at least 1 */
    size_t width;       /* the numbers in one value */
    const float *times; /* in seconds; they should increase, but in real files they may not */
    const float *values;
} MkAnimationCurve;

typedef struct MkAnimation {
    const char *name;
    const MkAnimationCurve *curves;
    size_t curve_count;
    double duration; /* in seconds */
} MkAnimation;

/* Returns the value at a key, without its tangents. */
const float *mk_curve_key(const MkAnimationCurve *curve, size_t key);

/* Returns one of the numbers in the curve's value. A rotation needs mk_curve_rotation instead. */
float mk_curve_number(const MkAnimationCurve *curve, size_t component, double time);
vec3s mk_curve_vector(const MkAnimationCurve *curve, double time);
versors mk_curve_rotation(const MkAnimationCurve *curve, double time);

/* Says how an animation ends, compared with how it starts. No format states that. */
typedef struct MkAnimationEnding {
    bool loops;
    /* This is the highest node that ends far from where it starts, as the hips do in a walk that
     * covers ground; or NULL. */
    const MkAnimationCurve *travel;
} MkAnimationEnding;

MkAnimationEnding mk_animation_ending(const MkAnimation *animation);
