/* The elementary functions, with the same bits on every machine. The C library's depend on its
 * version and on the processor, so only those of its functions are used that have one right answer,
 * such as sqrt, fmod and round.
 *
 * These keep about 66 bits until the end, so a result is correctly rounded unless it is subnormal,
 * or all but halfway between two doubles. Zeros, infinities and NaN are treated as in C. */
#pragma once

double mk_sin(double x);
double mk_cos(double x);
double mk_tan(double x);
double mk_asin(double x);
double mk_acos(double x);
double mk_atan2(double y, double x);

double mk_exp(double x);
double mk_log(double x);
double mk_log2(double x);
double mk_log10(double x);
double mk_pow(double x, double y);
double mk_sinh(double x);
double mk_cosh(double x);
double mk_tanh(double x);

double mk_hypot(double x, double y);

/* These two give what rounding the functions above to floats would, in a fraction of the time. */
void mk_sincos_to_floats(double x, float *sine, float *cosine);
float mk_acos_to_float(double x);

/* Rounds without a call of the library. The magnitude must be below 2^51. */
static inline double mk_nearest_integer(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}
