/* Vectors of as many lanes as the target's registers hold. Every operation here gives each lane the
 * same bits on every target, also for NaN, so the number of lanes never shows in a picture. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#define NATIVE(name) _mm512_##name
#elif defined(__AVX2__)
#define LANES 8
#define NATIVE(name) _mm256_##name
#elif defined(__SSE2__)
#define LANES 4
#define NATIVE(name) _mm_##name
#else
#define LANES 4
#endif

#ifdef NATIVE
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES))); /* for arithmetic that may wrap */
typedef uint16_t Shorts __attribute__((vector_size(4 * LANES)));
typedef Ints Mask; /* each lane is 0 or -1, as comparisons give */

/* Subtracting zero changes no number, not even -0, so the compiler leaves only the broadcast. */
INLINE Floats floats(float number) {
    return number - (Floats){0};
}

INLINE Ints ints(int32_t number) {
    return number - (Ints){0};
}

INLINE Ints load(const void *from) {
    Ints vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

INLINE void store(void *to, Ints vector) {
    memcpy(to, &vector, sizeof vector);
}

static const uint32_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* Returns first, first + 1, and so on. */
INLINE Ints counting_from(int32_t first) {
    return load(lane_numbers) + first;
}

INLINE Ints choose_ints(Mask mask, Ints yes, Ints no) {
    return (mask & yes) | (~mask & no);
}

INLINE Floats choose(Mask mask, Floats yes, Floats no) {
    return (Floats)choose_ints(mask, (Ints)yes, (Ints)no);
}

/* Each of these two gives `b` if either is NaN. */

INLINE Floats least(Floats a, Floats b) {
#ifdef NATIVE
    return NATIVE(min_ps)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE Floats most(Floats a, Floats b) {
#ifdef NATIVE
    return NATIVE(max_ps)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

/* Calls an integer intrinsic of two arguments. Each width has a type of its own for them. */
#define NATIVE_INTS(name, a, b)                                                                    \
    ((Ints)NATIVE(name)((__typeof__(NATIVE(set1_epi32)(0)))(a),                                    \
                        (__typeof__(NATIVE(set1_epi32)(0)))(b)))

INLINE Ints least_ints(Ints a, Ints b) {
#if LANES > 4
    return NATIVE_INTS(min_epi32, a, b);
#else
    return choose_ints(a < b, a, b);
#endif
}

INLINE Ints most_ints(Ints a, Ints b) {
#if LANES > 4
    return NATIVE_INTS(max_epi32, a, b);
#else
    return choose_ints(a > b, a, b);
#endif
}

INLINE Floats square_root(Floats x) {
#ifdef NATIVE
    return NATIVE(sqrt_ps)(x);
#elif defined(__aarch64__)
    return (Floats)vsqrtq_f32((float32x4_t)x);
#else
    for (int i = 0; i < LANES; i++)
        x[i] = __builtin_sqrtf(x[i]);
    return x;
#endif
}

INLINE Floats to_floats(Ints x) {
    return __builtin_convertvector(x, Floats);
}

/* Rounds to the nearest integer, and ties to the even one. The magnitude must be below 2^22. Adding
 * this constant leaves the integer in the low bits, whereas the instructions that convert differ
 * between targets for a number that is out of range. */
INLINE Ints rounded(Floats x) {
    const Floats shift = floats(0x1.8p23F);
    return (Ints)((Words)(x + shift) - (Words)shift);
}

INLINE Ints rounded_down(Floats x) {
    const Ints nearest = rounded(x);
    return nearest + (to_floats(nearest) > x);
}

/* Returns a bit for each lane. */
INLINE unsigned bits_of(Mask mask) {
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(NATIVE)
    return (unsigned)NATIVE(movemask_ps)((Floats)mask);
#else
    const Ints bits = mask & (Ints){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* This is bits_of(a > b), for which gcc would first expand AVX-512's bits into a vector. */
INLINE unsigned lanes_above(Ints a, Ints b) {
#if LANES == 16
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
#else
    return bits_of(a > b);
#endif
}

enum { ALL_LANES = (1 << LANES) - 1 };

INLINE unsigned first_lanes(size_t count) {
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

INLINE size_t count_bits(unsigned bits) {
#if LANES > 4
    return (size_t)__builtin_popcount(bits);
#else
    return 0x4332322132212110U >> 4 * bits & 7; /* a digit for each of the sixteen cases */
#endif
}

#if LANES == 8
/* For each set of bits, this lists the numbers of those lanes, four bits to each. */
#define PLACE(bits, lane)                                                                          \
    ((((bits) >> (lane)&1U) * (lane)) << 4 * __builtin_popcount((bits) & ((1U << (lane)) - 1)))
#define ORDER(b)                                                                                   \
    PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) | PLACE(b, 7)
#define ORDERS_4(b) ORDER(b), ORDER((b) + 1), ORDER((b) + 2), ORDER((b) + 3)
#define ORDERS_16(b) ORDERS_4(b), ORDERS_4((b) + 4), ORDERS_4((b) + 8), ORDERS_4((b) + 12)
#define ORDERS_64(b) ORDERS_16(b), ORDERS_16((b) + 16), ORDERS_16((b) + 32), ORDERS_16((b) + 48)
static const uint32_t lane_orders[] = {ORDERS_64(0U), ORDERS_64(64U), ORDERS_64(128U),
                                       ORDERS_64(192U)};
#endif

/* Stores the chosen lanes side by side. It may write to all of the next LANES places. */
INLINE void store_chosen(int32_t *to, unsigned bits, Ints vector) {
#if LANES == 16
    /* On AMD's processors, the form that zeroes the other lanes waits for its register's last
     * value. */
    store(to, (Ints)_mm512_mask_compress_epi32((__m512i)vector, (__mmask16)bits, (__m512i)vector));
#elif LANES == 8
    store(to, NATIVE_INTS(permutevar8x32_epi32, vector,
                          (lane_orders[bits] - (Words){0}) >> (Words)counting_from(0) * 4));
#else
    to[0] = vector[0];
    to[bits & 1] = vector[1];
    to[count_bits(bits & 3)] = vector[2];
    to[count_bits(bits & 7)] = vector[3];
#endif
}
