/* Moves data between vectors and the layouts that it has in memory, such as arrays of records. */
#pragma once

#include "base/simd.h"

/* Four numbers for each lane. */
typedef struct Columns {
    Floats of[4];
} Columns;

/* Applies a shuffle of two vectors within each group of four lanes. */
#if LANES == 16
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4, (i) + 8,         \
                            (j) + 8, (k) + 8, (l) + 8, (i) + 12, (j) + 12, (k) + 12, (l) + 12)
#elif LANES == 8
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#else
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

INLINE Columns transposed(Columns rows) {
    const Floats a = SHUFFLE(rows.of[0], rows.of[1], 0, LANES, 1, LANES + 1);
    const Floats b = SHUFFLE(rows.of[2], rows.of[3], 0, LANES, 1, LANES + 1);
    const Floats c = SHUFFLE(rows.of[0], rows.of[1], 2, LANES + 2, 3, LANES + 3);
    const Floats d = SHUFFLE(rows.of[2], rows.of[3], 2, LANES + 2, 3, LANES + 3);
    return (Columns){
        {SHUFFLE(a, b, 0, 1, LANES, LANES + 1), SHUFFLE(a, b, 2, 3, LANES + 2, LANES + 3),
         SHUFFLE(c, d, 0, 1, LANES, LANES + 1), SHUFFLE(c, d, 2, 3, LANES + 2, LANES + 3)}};
}

/* Describes where each lane's record is: at base + size * numbers[step * lane]. If `places` is
 * given, places[lane] stands for the lane there. */
typedef struct Records {
    const void *base;
    size_t size;
    const uint32_t *numbers;
    size_t step;
    const uint32_t *places;
} Records;

INLINE const float *record_of(Records records, size_t lane) {
    return (const float *)((const char *)records.base +
                           records.size *
                               records.numbers[records.step *
                                               (records.places ? records.places[lane] : lane)]);
}

/* Loads the records of every fourth lane, from `lane` on. */
INLINE Floats load_row(Records records, size_t lane) {
#if LANES == 4
    return (Floats)load(record_of(records, lane));
#else
    const __m256 low = _mm256_loadu2_m128(record_of(records, lane + 4), record_of(records, lane));
#if LANES == 8
    return low;
#else
    return _mm512_insertf32x4(_mm512_insertf32x4(_mm512_castps256_ps512(low),
                                                 _mm_loadu_ps(record_of(records, lane + 8)), 2),
                              _mm_loadu_ps(record_of(records, lane + 12)), 3);
#endif
#endif
}

/* Loads the first four numbers of each lane's record. This is far quicker than four gathers. */
INLINE Columns load_columns(Records records) {
    return transposed((Columns){
        {load_row(records, 0), load_row(records, 1), load_row(records, 2), load_row(records, 3)}});
}

/* Stores the first four numbers of LANES records of that size. */
INLINE void store_columns(void *to, size_t size, Columns columns) {
    const Columns rows = transposed(columns);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy((char *)to + size * lane, (const char *)&rows.of[lane % 4] + 4 * (lane & ~(size_t)3),
               16);
}

/* The lanes of two vectors in a row, parted by whether their numbers are even or odd. */
typedef struct Unzipped {
    Ints even, odd;
} Unzipped;

#if LANES == 16
#define EVERY_OTHER(i)                                                                             \
    i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12, (i) + 14, (i) + 16, (i) + 18,       \
        (i) + 20, (i) + 22, (i) + 24, (i) + 26, (i) + 28, (i) + 30
#elif LANES == 8
#define EVERY_OTHER(i) i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12, (i) + 14
#else
#define EVERY_OTHER(i) i, (i) + 2, (i) + 4, (i) + 6
#endif

INLINE Unzipped unzipped(Ints first, Ints second) {
    return (Unzipped){__builtin_shufflevector(first, second, EVERY_OTHER(0)),
                      __builtin_shufflevector(first, second, EVERY_OTHER(1))};
}

/* Stores three bytes of each lane, with no gaps. */
INLINE void store_low_three_bytes(uint8_t *to, Words vector) {
#if LANES > 4
    /* This closes the gaps within each group of four lanes, and then those between the groups. */
    static const uint32_t kept[] = {0x04020100, 0x09080605, 0x0E0D0C0A, 0};
    const Ints groups =
        NATIVE_INTS(shuffle_epi8, vector, load_row((Records){kept, 0, lane_numbers, .step = 0}, 0));
#if LANES == 16
    const Ints packed =
        __builtin_shufflevector(groups, groups, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    _mm512_mask_storeu_epi32(to, 0xFFF, (__m512i)packed);
#else
    const Ints packed = __builtin_shufflevector(groups, groups, 0, 1, 2, 4, 5, 6, 0, 0);
    memcpy(to, &packed, 3 * (size_t)LANES);
#endif
#else
    const uint32_t packed[] = {(vector[0] & 0xFFFFFF) | vector[1] << 24,
                               (vector[1] >> 8 & 0xFFFF) | vector[2] << 16,
                               (vector[2] >> 16 & 0xFF) | vector[3] << 8};
    memcpy(to, packed, sizeof packed);
#endif
}
