/* Arithmetic on pairs of doubles, which hold about 104 bits. It needs no fused multiply-add, and
 * must be compiled without any. */
#pragma once

#include <math.h>

/* The number is the sum of the two, and `high` is the double that is nearest to it. */
typedef struct Wide {
    double high, low;
} Wide;

static inline Wide wide(double number) {
    return (Wide){number, 0};
}

static inline Wide wide_negate(Wide a) {
    return (Wide){-a.high, -a.low};
}

static inline Wide wide_ldexp(Wide a, int exponent) {
    return (Wide){ldexp(a.high, exponent), ldexp(a.low, exponent)};
}

static inline Wide renormalize(double larger, double smaller) {
    const double high = larger + smaller;
    return (Wide){high, smaller - (high - larger)};
}

/* This is Knuth's way to find what rounding takes from a sum. */
static inline Wide exact_sum(double a, double b) {
    const double high = a + b;
    const double from_b = high - a;
    return (Wide){high, (a - (high - from_b)) + (b - from_b)};
}

/* Returns the first 26 bits. The magnitude must be below 2^996. */
static inline double upper_half(double number) {
    const double scaled = number * (0x1p27 + 1);
    return scaled - (scaled - number);
}

/* This is Dekker's product, which relies on the products of halves being exact. */
static inline Wide exact_product(double a, double b) {
    const double a1 = upper_half(a);
    const double b1 = upper_half(b);
    const double a2 = a - a1;
    const double b2 = b - b1;
    return (Wide){a * b, a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2};
}

static inline Wide wide_add(Wide a, Wide b) {
    const Wide sum = exact_sum(a.high, b.high);
    return renormalize(sum.high, sum.low + (a.low + b.low));
}

static inline Wide wide_subtract(Wide a, Wide b) {
    return wide_add(a, wide_negate(b));
}

static inline Wide wide_multiply(Wide a, Wide b) {
    const Wide product = exact_product(a.high, b.high);
    return renormalize(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline Wide wide_divide(Wide a, Wide b) {
    const double first = a.high / b.high;
    return renormalize(first, wide_subtract(a, wide_multiply(b, wide(first))).high / b.high);
}

static inline Wide wide_sqrt(Wide a) {
    const double first = sqrt(a.high);
    if (first == 0)
        return a;
    return renormalize(first, wide_subtract(a, exact_product(first, first)).high / (2 * first));
}
