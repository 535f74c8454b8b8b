/* Each function reduces its argument to a small one, and sums a Taylor series of that. */
#include "base/elementary.h"

#include "base/double_double.h"

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

_Static_assert(FLT_EVAL_METHOD == 0, "each operation must be rounded to its own type");

static const Wide HALF_PI = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};
static const double REST_OF_HALF_PI = -0x1.f1976b7ed8fbcp-110;
static const Wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide LN_10 = {0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53};

/* 1 / n! */
static const Wide inverse_factorials[] = {
    {0x1p0, 0},
    {0x1p0, 0},
    {0x1p-1, 0},
    {0x1.5555555555555p-3, 0x1.5555555555555p-57},
    {0x1.5555555555555p-5, 0x1.5555555555555p-59},
    {0x1.1111111111111p-7, 0x1.1111111111111p-63},
    {0x1.6c16c16c16c17p-10, -0x1.f49f49f49f49fp-65},
    {0x1.a01a01a01a01ap-13, 0x1.a01a01a01a01ap-73},
    {0x1.a01a01a01a01ap-16, 0x1.a01a01a01a01ap-76},
    {0x1.71de3a556c734p-19, -0x1.c154f8ddc6cp-73},
    {0x1.27e4fb7789f5cp-22, 0x1.cbbc05b4fa99ap-76},
    {0x1.ae64567f544e4p-26, -0x1.c062e06d1f209p-80},
    {0x1.1eed8eff8d898p-29, -0x1.2aec959e14c06p-83},
    {0x1.6124613a86d09p-33, 0x1.f28e0cc748ebep-87},
    {0x1.93974a8c07c9dp-37, 0x1.05d6f8a2efd1fp-92},
    {0x1.ae7f3e733b81fp-41, 0x1.1d8656b0ee8cbp-97},
    {0x1.ae7f3e733b81fp-45, 0x1.1d8656b0ee8cbp-101},
    {0x1.952c77030ad4ap-49, 0x1.ac981465ddc6cp-103},
    {0x1.6827863b97d97p-53, 0x1.eec01221a8b0bp-107},
    {0x1.2f49b46814157p-57, 0x1.2650f61dbdcb4p-112},
    {0x1.e542ba4020225p-62, 0x1.ea72b4afe3c2fp-120},
    {0x1.71b8ef6dcf572p-66, -0x1.d043ae40c4647p-120},
};

/* 1 / (2n + 1) */
static const Wide inverse_odd_numbers[] = {
    {0x1p0, 0},
    {0x1.5555555555555p-2, 0x1.5555555555555p-56},
    {0x1.999999999999ap-3, -0x1.999999999999ap-57},
    {0x1.2492492492492p-3, 0x1.2492492492492p-57},
    {0x1.c71c71c71c71cp-4, 0x1.c71c71c71c71cp-58},
    {0x1.745d1745d1746p-4, -0x1.745d1745d1746p-59},
    {0x1.3b13b13b13b14p-4, -0x1.3b13b13b13b14p-58},
    {0x1.1111111111111p-4, 0x1.1111111111111p-60},
    {0x1.e1e1e1e1e1e1ep-5, 0x1.e1e1e1e1e1e1ep-61},
    {0x1.af286bca1af28p-5, 0x1.af286bca1af28p-59},
    {0x1.8618618618618p-5, 0x1.8618618618618p-59},
    {0x1.642c8590b2164p-5, 0x1.642c8590b2164p-60},
    {0x1.47ae147ae147bp-5, -0x1.eb851eb851eb8p-61},
    {0x1.2f684bda12f68p-5, 0x1.2f684bda12f68p-59},
    {0x1.1a7b9611a7b96p-5, 0x1.1a7b9611a7b96p-61},
};

/* atan(n / 8) */
static const Wide arctangents[] = {
    {0, 0},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/* The binary digits of 2 / pi, as far as the largest double needs them. */
enum { GROUP_BITS = 48 };
static const double digit_groups[] = {
    0xA2F9836E4E44, 0x1529FC2757D1, 0xF534DDC0DB62, 0x95993C439041, 0xFE5163ABDEBB, 0xC561B7246E3A,
    0x424DD2E00649, 0x2EEA09D1921C, 0xFE1DEB1CB129, 0xA73EE88235F5, 0x2EBB4484E99C, 0x7026B45F7E41,
    0x3991D6398353, 0x39F49C845F8B, 0xBDF9283B1FF8, 0x97FFDE05980F, 0xEF2F118B5A0A, 0x6D1F6D367ECF,
    0x27CB09B74F46, 0x3F669E5FEA2D, 0x7527BAC7EBE5, 0xF17B3D0739F7, 0x8A5292EA6BFB, 0x5FB11F8D5D08,
    0x56033046FC7B, 0x6BABF0CFBC20};

/* The sum of coefficients[step * n] * x^n, for n below `count`. */
typedef struct Series {
    const Wide *coefficients;
    int step, count;
    int wide_count; /* the later terms are so small that plain doubles do for them */
} Series;

static const Series SINE = {inverse_factorials + 1, 2, 10, 4};
static const Series COSINE = {inverse_factorials, 2, 11, 4};
static const Series ARCTANGENT = {inverse_odd_numbers, 1, 9, 2};
static const Series AREA_TANGENT = {inverse_odd_numbers, 1, 15, 4};
static const Series EXP_MINUS_ONE = {inverse_factorials + 1, 1, 16, 5};

/* Sums the terms from `first` on in plain doubles, and divides them by x^first. */
static inline double sum_from(Series series, int first, double x) {
    double sum = 0;
#pragma GCC unroll 16
    for (int n = series.count - 1; n >= first; n--)
        sum = sum * x + series.coefficients[(ptrdiff_t)series.step * n].high;
    return sum;
}

static inline Wide sum_series(Series series, Wide x) {
    Wide sum = wide(sum_from(series, series.wide_count, x.high));
    for (int n = series.wide_count - 1; n >= 0; n--)
        sum = wide_add(wide_multiply(sum, x), series.coefficients[(ptrdiff_t)series.step * n]);
    return sum;
}

static inline Wide minus_square(Wide x) {
    return wide_negate(wide_multiply(x, x));
}

/* Below this, sin x and its like round to x, and cos x to 1. */
static bool is_tiny(double x) {
    return fabs(x) < 0x1p-27;
}

/* An angle, as a number of quarter turns and a rest of at most half of one. */
typedef struct Angle {
    unsigned quarters;
    Wide rest;
} Angle;

/* Multiplies by 2 / pi as Payne and Hanek do, skipping the digits that would add whole turns. */
static Angle reduce_large_angle(double x) {
    int exponent;
    const double digits = ldexp(frexp(x, &exponent), DBL_MANT_DIG);
    exponent -= DBL_MANT_DIG;
    const int first = exponent > 2 ? (exponent - 2) / GROUP_BITS : 0;
    Angle angle = {0};
    for (int i = first; i < first + 5; i++) {
        const Wide part =
            wide_ldexp(exact_product(digits, digit_groups[i]), exponent - GROUP_BITS * (i + 1));
        angle.rest = wide_add(angle.rest, exact_sum(fmod(part.high, 4), fmod(part.low, 4)));
        const double whole = mk_nearest_integer(angle.rest.high);
        angle.quarters += (unsigned)(int)whole;
        angle.rest = exact_sum(angle.rest.high - whole, angle.rest.low);
    }
    return (Angle){angle.quarters, wide_multiply(angle.rest, HALF_PI)};
}

static inline Angle reduce_angle(double x) {
    if (fabs(x) <= M_PI_4)
        return (Angle){0, wide(x)};
    if (!(fabs(x) < 0x1p30))
        return isfinite(x) ? reduce_large_angle(x) : (Angle){0, wide(x * 0)};
    const double quarters = mk_nearest_integer(x * M_2_PI);
    Wide rest = wide_subtract(wide(x), exact_product(quarters, HALF_PI.high));
    rest = wide_subtract(rest, exact_product(quarters, HALF_PI.low));
    return (Angle){(unsigned)(int)quarters, wide_subtract(rest, wide(quarters * REST_OF_HALF_PI))};
}

static Wide sine_of(Angle angle) {
    const Wide square = minus_square(angle.rest);
    const Wide sine = angle.quarters & 1 ? sum_series(COSINE, square)
                                         : wide_multiply(angle.rest, sum_series(SINE, square));
    return angle.quarters & 2 ? wide_negate(sine) : sine;
}

static Wide cosine_of(Angle angle) {
    return sine_of((Angle){angle.quarters + 1, angle.rest});
}

double mk_sin(double x) {
    return is_tiny(x) ? x : sine_of(reduce_angle(x)).high;
}

double mk_cos(double x) {
    return is_tiny(x) ? 1 : cosine_of(reduce_angle(x)).high;
}

double mk_tan(double x) {
    const Angle angle = reduce_angle(x);
    return is_tiny(x) ? x : wide_divide(sine_of(angle), cosine_of(angle)).high;
}

/* Returns whether the error of a sum in plain doubles is too small to change the nearest float. */
static bool rounds_safely(double estimate) {
    return (float)(estimate * (1 - 0x1p-48)) == (float)(estimate * (1 + 0x1p-48));
}

void mk_sincos_to_floats(double x, float *sine, float *cosine) {
    /* HALF_PI.high ends in three zero bits, so up to eight quarters of a turn are exact. */
    const double quarters = mk_nearest_integer(x * M_2_PI);
    const double rest = x - quarters * HALF_PI.high - quarters * HALF_PI.low;
    const double s = rest * sum_from(SINE, 0, -rest * rest);
    const double c = sum_from(COSINE, 0, -rest * rest);
    if (x != 0 && fabs(quarters) <= 8 && rounds_safely(s) && rounds_safely(c)) {
        const double sines[] = {s, c, -s, -c, s};
        *sine = (float)sines[(int)quarters & 3];
        *cosine = (float)sines[((int)quarters & 3) + 1];
    } else {
        *sine = (float)mk_sin(x);
        *cosine = (float)mk_cos(x);
    }
}

/* Takes a slope from 0 to 1, and measures from the nearest angle of the table. */
static Wide arctangent(Wide slope) {
    const double eighths = mk_nearest_integer(slope.high * 8);
    const Wide near = wide(eighths / 8);
    const Wide rest =
        wide_divide(wide_subtract(slope, near), wide_add(wide(1), wide_multiply(slope, near)));
    return wide_add(arctangents[(int)eighths],
                    wide_multiply(rest, sum_series(ARCTANGENT, minus_square(rest))));
}

/* Returns the direction of a point that is not the origin, and whose y is not negative. */
static double direction(Wide y, Wide x) {
    const Wide across = signbit(x.high) ? wide_negate(x) : x;
    const Wide angle = y.high <= across.high
                           ? arctangent(wide_divide(y, across))
                           : wide_subtract(HALF_PI, arctangent(wide_divide(across, y)));
    return signbit(x.high) ? wide_subtract(wide_add(HALF_PI, HALF_PI), angle).high : angle.high;
}

double mk_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return x + y;
    if (y == 0)
        return copysign(signbit(x) ? M_PI : 0, y);
    if (isinf(x) || isinf(y))
        return copysign(direction(wide(isinf(y) != 0), wide(copysign(isinf(x) != 0, x))), y);
    if (x > 0 && fabs(y / x) < 0x1p-60)
        return y / x;
    /* Scaling keeps the products from overflowing and underflowing. */
    const int scale = -ilogb(fmax(fabs(x), fabs(y)));
    return copysign(direction(wide(ldexp(fabs(y), scale)), wide(ldexp(x, scale))), y);
}

/* Returns sqrt(1 - x^2). */
static Wide other_leg(double x) {
    return wide_sqrt(wide_multiply(exact_sum(1, x), exact_sum(1, -x)));
}

double mk_asin(double x) {
    if (!(fabs(x) <= 1))
        return NAN;
    return is_tiny(x) ? x : copysign(direction(wide(fabs(x)), other_leg(x)), x);
}

double mk_acos(double x) {
    return fabs(x) <= 1 ? direction(other_leg(x), wide(x)) : NAN;
}

float mk_acos_to_float(double x) {
    if (!(fabs(x) <= 1))
        return NAN;
    /* This is the tangent of half the angle for |x|. */
    const double slope = sqrt((1 - fabs(x)) / (1 + fabs(x)));
    const double eighths = mk_nearest_integer(slope * 8);
    const double rest = (8 * slope - eighths) / (8 + slope * eighths);
    const double half =
        arctangents[(int)eighths].high + rest * sum_from(ARCTANGENT, 0, -rest * rest);
    const double angle = x < 0 ? M_PI - 2 * half : 2 * half;
    return (float)(rounds_safely(angle) ? angle : mk_acos(x));
}

/* Beyond this, e^x overflows or underflows, and so does half of it. */
static const double LARGEST_EXPONENT = 750;

/* A power of e, as (1 + excess) * 2^doublings. */
typedef struct Power {
    Wide excess;
    int doublings;
} Power;

static Power exponential(Wide x) {
    if (fabs(x.high) > LARGEST_EXPONENT)
        x = wide(copysign(LARGEST_EXPONENT, x.high));
    const double doublings = mk_nearest_integer(x.high * M_LOG2E);
    const Wide rest = wide_subtract(x, wide_multiply(LN_2, wide(doublings)));
    return (Power){wide_multiply(rest, sum_series(EXP_MINUS_ONE, rest)), (int)doublings};
}

static double round_power(Power power) {
    return ldexp(wide_add(wide(1), power.excess).high, power.doublings);
}

double mk_exp(double x) {
    return isnan(x) ? x : round_power(exponential(wide(x)));
}

/* Takes a positive, finite number. For its fraction f, ln f = 2 artanh((f - 1) / (f + 1)). */
static Wide logarithm(double x) {
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < M_SQRT1_2) {
        fraction *= 2;
        exponent--;
    }
    const Wide ratio = wide_divide(wide(fraction - 1), exact_sum(fraction, 1));
    const Wide half = wide_multiply(ratio, sum_series(AREA_TANGENT, wide_multiply(ratio, ratio)));
    return wide_add(wide_multiply(LN_2, wide(exponent)), wide_add(half, half));
}

static double logarithm_over(double x, Wide divisor) {
    if (x > 0 && isfinite(x))
        return wide_divide(logarithm(x), divisor).high;
    return x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

double mk_log(double x) {
    return logarithm_over(x, wide(1));
}

double mk_log2(double x) {
    return logarithm_over(x, LN_2);
}

double mk_log10(double x) {
    return logarithm_over(x, LN_10);
}

static double power_of_magnitude(double x, double y) {
    if (x == 1)
        return 1;
    if (x == 0 || isinf(x) || fabs(y) > 0x1p64)
        return (x > 1) == (y > 0) ? INFINITY : 0;
    /* Scripts mostly ask for small whole powers, for which multiplying is far quicker. */
    if (y > 0 && y <= 8 && y == floor(y) && x > 0x1p-100 && x < 0x1p100) {
        Wide power = wide(x);
        for (int i = 1; i < (int)y; i++)
            power = wide_multiply(power, wide(x));
        return power.high;
    }
    return y == 0.5 ? sqrt(x) : round_power(exponential(wide_multiply(logarithm(x), wide(y))));
}

double mk_pow(double x, double y) {
    if (y == 2)
        return x * x;
    if (y == 0 || x == 1)
        return 1;
    if (isnan(x) || isnan(y))
        return x + y;
    if (x < 0 && isfinite(x) && y != floor(y))
        return NAN;
    const double power = power_of_magnitude(fabs(x), y);
    return signbit(x) && fabs(fmod(y, 2)) == 1 ? -power : power;
}

/* Beyond this, e^-x is lost beside e^x. */
static const double ONE_SIDED = 40;

/* Returns e^x - 1, without the loss that subtracting would cause for a small x. */
static Wide exp_minus_one(double x) {
    const Power power = exponential(wide(x));
    return wide_add(wide_ldexp(power.excess, power.doublings),
                    exact_sum(ldexp(1, power.doublings), -1));
}

static double half_exp(double x) {
    const Power power = exponential(wide(x));
    return round_power((Power){power.excess, power.doublings - 1});
}

double mk_sinh(double x) {
    if (isnan(x) || is_tiny(x))
        return x;
    return fabs(x) > ONE_SIDED ? copysign(half_exp(fabs(x)), x)
                               : wide_subtract(exp_minus_one(x), exp_minus_one(-x)).high / 2;
}

double mk_cosh(double x) {
    if (isnan(x))
        return x;
    return fabs(x) > ONE_SIDED
               ? half_exp(fabs(x))
               : wide_add(wide_add(exp_minus_one(x), exp_minus_one(-x)), wide(2)).high / 2;
}

double mk_tanh(double x) {
    if (isnan(x) || is_tiny(x))
        return x;
    const Wide excess = exp_minus_one(2 * fmin(fabs(x), ONE_SIDED));
    return copysign(wide_divide(excess, wide_add(excess, wide(2))).high, x);
}

double mk_hypot(double x, double y) {
    if (isinf(x) || isinf(y))
        return INFINITY;
    if (isnan(x) || isnan(y) || x == 0 || y == 0)
        return fabs(x) + fabs(y);
    const int scale = ilogb(fmax(fabs(x), fabs(y)));
    x = ldexp(x, -scale);
    y = ldexp(y, -scale);
    return ldexp(wide_sqrt(wide_add(exact_product(x, x), exact_product(y, y))).high, scale);
}
