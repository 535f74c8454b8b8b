/* Geometry and elementary functions on vectors of lanes. The functions are our own polynomials,
 * because the C library's differ between versions and processors. They are exact enough for
 * colours. */
#pragma once

#include "base/maths.h"
#include "base/simd.h"

INLINE Floats magnitude(Floats x) {
    return (Floats)((Ints)x & INT32_MAX);
}

INLINE Floats negated_where(Mask mask, Floats x) {
    return (Floats)((Ints)x ^ (mask & INT32_MIN));
}

/* These two turn NaN into 0. */

INLINE Floats positive(Floats x) {
    return most(x, floats(0));
}

INLINE Floats saturated(Floats x) {
    return least(positive(x), floats(1));
}

INLINE Floats mix(Floats from, Floats to, Floats fraction) {
    return from + (to - from) * fraction;
}

/* `x` must be positive. The error is below 1e-6, and is relative near 1. */
INLINE Floats log_2(Floats x) {
    /* Splits x into a power of two and a factor between the roots of a half and of two. */
    const Ints exponent = (Ints)((Words)x - 0x3F3504F3) >> 23;
    const Floats factor = (Floats)((Words)x - ((Words)exponent << 23));
    /* This is the series of the inverse hyperbolic tangent. */
    const Floats s = (factor - 1) / (factor + 1);
    const Floats square = s * s;
    return to_floats(exponent) + s * (2.88539129F + square * (0.96147063F + square * 0.59897388F));
}

/* The relative error is below 1e-5. */
INLINE Floats exp_2(Floats x) {
    /* Smaller results would make slow, subnormal products, and could never show. */
    x = least(most(x, floats(-60)), floats(60));
    const Ints whole = rounded(x);
    const Floats f = x - to_floats(whole);
    const Floats square = f * f;
    const Floats power =
        (1 + f * 0.69312420F) + square * ((0.24022651F + f * 0.05590643F) + square * 0.00967077F);
    return (Floats)((Words)power + ((Words)whole << 23));
}

/* Works as atan2 does, but gives whole turns. The error is below 1e-5. */
INLINE Floats turns_of(Floats y, Floats x) {
    const Floats tangent =
        least(magnitude(x), magnitude(y)) / most(most(magnitude(x), magnitude(y)), floats(1e-30F));
    const Floats s = tangent * tangent;
    Floats turns =
        tangent * (0.15913362F +
                   s * (-0.05256880F + s * (0.02867033F + s * (-0.01354934F + s * 0.00331601F))));
    turns = choose(magnitude(y) > magnitude(x), 0.25F - turns, turns);
    return negated_where(y < 0, choose(x < 0, 0.5F - turns, turns));
}

/* A point, a direction or a colour for each lane. */
typedef struct Triple {
    Floats x, y, z;
} Triple;

INLINE Triple triple(vec3s v) {
    return (Triple){floats(v.x), floats(v.y), floats(v.z)};
}

INLINE Triple grey(Floats level) {
    return (Triple){level, level, level};
}

INLINE Triple add(Triple a, Triple b) {
    return (Triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Triple subtract(Triple a, Triple b) {
    return (Triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Triple multiply(Triple a, Triple b) {
    return (Triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE Triple scale(Triple a, Floats factor) {
    return multiply(a, grey(factor));
}

/* Returns from + direction * amount. */
INLINE Triple along(Triple from, Triple direction, Floats amount) {
    return add(from, scale(direction, amount));
}

INLINE Triple mix_triples(Triple from, Triple to, Floats fraction) {
    return along(from, subtract(to, from), fraction);
}

INLINE Floats dot(Triple a, Triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Triple cross(Triple a, Triple b) {
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The relative error is below 1e-6. Halving the exponent gives a first guess, which two of Newton's
 * steps refine; their constants are raised a little to centre the error. This leaves the divider,
 * which is what limits shading, free for other work. */
INLINE Floats inverse_root(Floats x) {
    const Floats half = 0.5F * x;
    Floats root = (Floats)(0x5F375A86 - ((Words)x >> 1));
    root *= 1.50089090F - half * root * root;
    return root * (1.50000057F - half * root * root);
}

INLINE Floats inverse_length(Triple a) {
    return inverse_root(most(dot(a, a), floats(1e-30F)));
}

INLINE Triple unit(Triple a) {
    return scale(a, inverse_length(a));
}

INLINE Triple reversed_where(Mask mask, Triple a) {
    return (Triple){negated_where(mask, a.x), negated_where(mask, a.y), negated_where(mask, a.z)};
}

/* Multiplies by a matrix of three columns. */
INLINE Triple transform(const vec3s columns[3], Triple a) {
    return along(along(scale(triple(columns[0]), a.x), triple(columns[1]), a.y), triple(columns[2]),
                 a.z);
}
