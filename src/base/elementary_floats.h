/* Functions of floats, with the same bits on every machine.
 *
 * Release 0.1.0 took them from glibc 2.36, where they are not correctly rounded, and its folders of
 * frames are recognised by the exact bits of poses and cameras. So these use the same published
 * approximations, from fdlibm and Arm's Optimized Routines, and must keep their errors. New code
 * should prefer base/elementary.h. */
#pragma once

#include <math.h>

float mk_sinf(float x);
float mk_cosf(float x);

/* The angle must be from 0 to pi / 2. */
float mk_tanf(float x);

/* The numbers must be finite. */
float mk_atan2f(float y, float x);

static inline float mk_hypotf(float x, float y) {
    return (float)sqrt((double)x * x + (double)y * y);
}
