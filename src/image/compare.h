/* Compares pictures, and tells a real change from a driver's rounding. Drivers differ by one level
 * in scattered pixels, and by a lot in single pixels along edges. A real change affects a connected
 * patch, or very many pixels. */
#pragma once

#include "base/text.h"
#include "image/image.h"

typedef struct MkTolerance {
    int color;       /* a pixel differs if a colour channel is off by more than this */
    int alpha;       /* the same for alpha, on which drivers agree if they agree on coverage */
    int max_cluster; /* the most differing pixels that may touch, counting diagonal neighbours */
    int max_pixels;  /* the most pixels that may differ in all; negative for 16 + W * H / 20000 */
    bool exact;      /* allows no difference, even in the colour of transparent pixels */
} MkTolerance;

#define MK_DEFAULT_TOLERANCE ((MkTolerance){.color = 2, .max_cluster = 3, .max_pixels = -1})

/* A zeroed comparison is empty, and is safe to free. */
typedef struct MkComparison {
    bool matches;
    MkSize sizes[2];
    size_t pixels, allowed_pixels;
    size_t cluster, allowed_cluster; /* the size of the largest cluster, and its limit */
    /* This is the largest difference in any channel, including those within the tolerance. */
    int largest_step;
    MkRect bounds; /* of the pixels that differ */
    uint8_t *mask; /* nonzero for each pixel that differs; NULL if the sizes differ */
} MkComparison;

bool mk_compare(const MkImage *a, const MkImage *b, MkTolerance tolerance, MkComparison *comparison,
                MkDiag *diag);
void mk_comparison_free(MkComparison *comparison);

MkPhrase mk_comparison_describe(const MkComparison *comparison);

/* Draws a faded copy of `a` with the differences in red. If the sizes differ, the area that only
 * one picture covers is red. */
bool mk_comparison_draw(const MkComparison *comparison, const MkImage *a, MkImage *out,
                        MkDiag *diag);
