#include "base/elementary_floats.h"

#include "base/elementary.h"
#include "base/memory.h"

#include <stdint.h>
#include <string.h>

/* Returns sin(x + quarters * pi / 2). */
static float shifted_sine(double x, int quarters) {
    const double whole = round(x * M_2_PI);
    const double rest = x - whole * M_PI_2;
    const double z = rest * rest;
    const unsigned quadrant = (unsigned)((int)whole + quarters);
    const double value =
        quadrant & 1 ? 1 + z * (-0x1.ffffffd0c621cp-2 +
                                z * (0x1.55553e1068f19p-5 +
                                     z * (-0x1.6c087e89a359dp-10 + z * 0x1.99343027bf8c3p-16)))
                     : rest + rest * z *
                                  (-0x1.555545995a603p-3 +
                                   z * (0x1.1107605230bc4p-7 - z * 0x1.994eb3774cf24p-13));
    return (float)(quadrant & 2 ? -value : value);
}

/* Beyond this, one double is too coarse a value of pi. */
static const float LARGE_ANGLE = 120;

float mk_sinf(float x) {
    return fabsf(x) < LARGE_ANGLE && x != 0 ? shifted_sine(x, 0) : (float)mk_sin(x);
}

float mk_cosf(float x) {
    return fabsf(x) < LARGE_ANGLE ? shifted_sine(x, 1) : (float)mk_cos(x);
}

static float polynomial(const float *coefficients, size_t count, float x) {
    float sum = coefficients[count - 1];
    for (size_t i = count - 1; i-- > 0;)
        sum = coefficients[i] + x * sum;
    return sum;
}

#define POLYNOMIAL(coefficients, x) polynomial(coefficients, MK_COUNT(coefficients), x)

/* An angle that is more precise than one float. */
typedef struct Angle {
    float high, low;
} Angle;

static const Angle EIGHTH_TURN = {7.8539812565e-01F, 3.7748947079e-08F};

/* Below this, the tangent is taken for the angle. */
static const float SMALL_ANGLE = 0x1p-13F;

/* Returns tan(x) - x.high. */
static float tangent_excess(Angle x) {
    static const float even[] = {1.3333334029e-01F, 2.1869488060e-02F, 3.5920790397e-03F,
                                 5.8804126456e-04F, 7.8179444245e-05F, -1.8558637748e-05F};
    static const float odd[] = {5.3968254477e-02F, 8.8632395491e-03F, 1.4562094584e-03F,
                                2.4646313977e-04F, 7.1407252108e-05F, 2.5907305826e-05F};
    const float z = x.high * x.high;
    const float cube = z * x.high;
    const float series = POLYNOMIAL(even, z * z) + z * POLYNOMIAL(odd, z * z);
    return x.low + z * (cube * series + x.low) + 1.0F / 3 * cube;
}

/* Returns tan(pi / 4 - side * x), where `side` is 1 or -1. */
static float tangent_near_diagonal(float x, float side) {
    if (fabsf(x) < SMALL_ANGLE)
        return 1 - 2 * side * x;
    const float excess = tangent_excess((Angle){x, 0});
    const float tangent = x + excess;
    return side * (side - 2 * (x - (tangent * tangent / (tangent + side) - excess)));
}

/* Keeps twelve bits, so that a product of two such numbers is exact. */
static float upper_half(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits &= 0xFFFFF000;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Returns 1 / (x + excess), with a step of Newton's method to make up for rounding the sum. */
static float reciprocal_of_sum(float x, float excess) {
    const float high = upper_half(x + excess);
    const float low = excess - (high - x);
    const float estimate = 1 / (x + excess);
    const float first = upper_half(estimate);
    return first + estimate * (1 - first * high - first * low);
}

float mk_tanf(float x) {
    /* A steep angle is measured from the vertical. */
    const bool is_steep = x > EIGHTH_TURN.high;
    const double precise = is_steep ? M_PI_2 - x : x;
    const Angle angle = {(float)precise, (float)(precise - (float)precise)};
    if (angle.high < SMALL_ANGLE)
        return is_steep ? 1 / angle.high : x;
    if (angle.high >= 0x1.59428p-1F)
        return tangent_near_diagonal(
            (EIGHTH_TURN.high - angle.high) + (EIGHTH_TURN.low - angle.low), is_steep ? -1 : 1);
    const float excess = tangent_excess(angle);
    return is_steep ? reciprocal_of_sum(angle.high, excess) : x + excess;
}

/* Returns base + atan(x), for a small x. */
static float add_arctangent(Angle base, float x) {
    static const float even[] = {3.3333334327e-01F, 1.4285714924e-01F, 9.0908870101e-02F,
                                 6.6610731184e-02F, 4.9768779427e-02F, 1.6285819933e-02F};
    static const float odd[] = {-2.0000000298e-01F, -1.1111110449e-01F, -7.6918758452e-02F,
                                -5.8335702866e-02F, -3.6531571299e-02F};
    const float z = x * x;
    const float w = z * z;
    return base.high - (x * (z * POLYNOMIAL(even, w) + w * POLYNOMIAL(odd, w)) - base.low - x);
}

/* Measures from the nearest of the slopes 0, 1/2, 1, 3/2 and infinity. */
static float arctangent(float slope) {
    if (slope < 0.4375F)
        return add_arctangent((Angle){0, 0}, slope);
    if (slope < 0.6875F)
        return add_arctangent((Angle){4.6364760399e-01F, 5.0121582440e-09F},
                              (2 * slope - 1) / (2 + slope));
    if (slope < 1.1875F)
        return add_arctangent(EIGHTH_TURN, (slope - 1) / (slope + 1));
    if (slope < 2.4375F)
        return add_arctangent((Angle){9.8279368877e-01F, 3.4473217170e-08F},
                              (slope - 1.5F) / (1 + 1.5F * slope));
    return add_arctangent((Angle){2 * EIGHTH_TURN.high, 2 * EIGHTH_TURN.low},
                          slope < 0x1p25F ? -1 / slope : 0);
}

float mk_atan2f(float y, float x) {
    if (x == 0 || y == 0)
        return (float)mk_atan2(y, x);
    const float angle = arctangent(fabsf(y / x));
    const Angle half_turn = {(float)M_PI, (float)(M_PI - (float)M_PI)};
    return copysignf(x < 0 ? half_turn.high - (angle - half_turn.low) : angle, y);
}
