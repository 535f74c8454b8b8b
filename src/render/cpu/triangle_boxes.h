/* Loads projected triangles, one for each lane, and finds the samples in their boxes. */
#pragma once

#include "render/cpu/projection.h"

/* A triangle for each lane. */
typedef struct Triangles {
    Ints x[3], y[3];
    Floats depths[3];
    Ints least_x, least_y, most_x, most_y; /* in subsamples */
    Ints left, bottom, width, height;      /* the samples in its box that are also in the band */
    Ints size;                             /* twice its signed area; not valid if it is large */
} Triangles;

/* Returns `indices` if it has a triangle for each lane, and otherwise a padded copy. */
INLINE const uint32_t *padded(const uint32_t *indices, size_t count, uint32_t copy[3 * LANES]) {
    if (count >= LANES)
        return indices;
    for (size_t i = 0; i < (size_t)3 * LANES; i++)
        copy[i] = indices[i < 3 * count ? i : 0];
    return copy;
}

INLINE Ints cross_product(Ints ax, Ints ay, Ints bx, Ints by) {
    return (Ints)((Words)ax * (Words)by - (Words)bx * (Words)ay);
}

INLINE void find_samples(Triangles *t, MkRect area) {
    t->left = most_ints((t->least_x + (SUBSAMPLES - 1)) >> SUBSAMPLE_BITS, ints(area.x));
    t->bottom = most_ints((t->least_y + (SUBSAMPLES - 1)) >> SUBSAMPLE_BITS, ints(area.y));
    t->width =
        least_ints((t->most_x + (SUBSAMPLES - 1)) >> SUBSAMPLE_BITS, ints(area.x + area.width)) -
        t->left;
    t->height =
        least_ints((t->most_y + (SUBSAMPLES - 1)) >> SUBSAMPLE_BITS, ints(area.y + area.height)) -
        t->bottom;
}

/* `first_corners` gives each triangle's first projected vertex. The numbers of the other two must
 * follow that one's in memory. */
INLINE Triangles load_triangles(Records first_corners, MkRect area) {
    Triangles t;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        Records corners = first_corners;
        corners.numbers += i;
        const Columns corner = load_columns(corners);
        t.x[i] = (Ints)corner.of[0];
        t.y[i] = (Ints)corner.of[1];
        t.depths[i] = corner.of[2];
    }
    t.least_x = least_ints(t.x[0], least_ints(t.x[1], t.x[2]));
    t.least_y = least_ints(t.y[0], least_ints(t.y[1], t.y[2]));
    t.most_x = most_ints(t.x[0], most_ints(t.x[1], t.x[2]));
    t.most_y = most_ints(t.y[0], most_ints(t.y[1], t.y[2]));
    find_samples(&t, area);
    t.size = cross_product(t.x[1] - t.x[0], t.y[1] - t.y[0], t.x[2] - t.x[0], t.y[2] - t.y[0]);
    return t;
}

/* This is not valid for a large triangle. */
INLINE Ints samples_in_box(const Triangles *t) {
    return (Ints)((Shorts)t->width * (Shorts)t->height);
}
