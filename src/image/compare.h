/* Tells a real change from a driver's rounding. Drivers differ by a level here and there, and
 * widely in lone pixels along edges; a real change makes a patch, or very many pixels. */
#pragma once

#include "base/text.h"
#include "image/image.h"

typedef struct MkTolerance {
    int color;       /* a pixel differs if a channel is off by more */
    int alpha;       /* likewise; drivers agree on it wherever they agree on coverage */
    int max_cluster; /* of differing pixels that touch, also at corners */
    int max_pixels;  /* that differ in all; negative for 16 + W * H / 20000 */
    bool exact;      /* allows nothing, not even in the colour of transparent pixels */
} MkTolerance;

#define MK_USUAL_TOLERANCE ((MkTolerance){.color = 2, .max_cluster = 3, .max_pixels = -1})

/* Zero holds nothing, and may be freed. */
typedef struct MkComparison {
    bool matches;
    MkSize sizes[2];
    size_t pixels, allowed_pixels;
    size_t cluster, allowed_cluster; /* the largest */
    int largest_step;                /* in any channel, also of pixels within the tolerance */
    MkRect bounds;                   /* of the pixels that differ */
    uint8_t *mask; /* for each pixel, nonzero if it differs; NULL if the sizes do */
} MkComparison;

bool mk_compare(const MkImage *a, const MkImage *b, MkTolerance tolerance, MkComparison *comparison,
                MkDiag *diag);
void mk_comparison_free(MkComparison *comparison);

MkPhrase mk_comparison_describe(const MkComparison *comparison);

/* A faded `a`, with the differences in red. Where the sizes differ, so is what only one covers. */
bool mk_comparison_draw(const MkComparison *comparison, const MkImage *a, MkImage *out,
                        MkDiag *diag);
