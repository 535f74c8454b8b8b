/* Rasterises a vector of triangles that are small enough for 32-bit arithmetic, in either of two
 * ways that give the same depths. */
#pragma once

#include "render/cpu/fragments.h"
#include "render/cpu/triangle_boxes.h"

/* Each side's function is positive on the inside, and in proportion to the opposite corner's
 * weight. */
typedef struct Sides {
    Ints values[3]; /* at the box's bottom left */
    Ints per_x[3], per_y[3];
    Ints limits[3]; /* -1 for a side that owns the samples on it, as spans.h defines that; or 0 */
    Floats first_depth, to_second, to_third;
} Sides;

INLINE Sides sides_of(const Triangles *t) {
    const Mask is_clockwise = t->size < 0;
    Sides sides;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int from = (i + 1) % 3;
        const int to = (i + 2) % 3;
        const Ints dx = ((t->x[to] - t->x[from]) ^ is_clockwise) - is_clockwise;
        const Ints dy = ((t->y[to] - t->y[from]) ^ is_clockwise) - is_clockwise;
        sides.values[i] = cross_product(dx, dy, t->left * SUBSAMPLES - t->x[from],
                                        t->bottom * SUBSAMPLES - t->y[from]);
        sides.per_x[i] = -dy * SUBSAMPLES;
        sides.per_y[i] = dx * SUBSAMPLES;
        sides.limits[i] = dy + (dx > 0) < 0;
    }
    const Floats over_size = 1 / magnitude(to_floats(t->size));
    sides.first_depth = t->depths[0];
    sides.to_second = (t->depths[1] - t->depths[0]) * over_size;
    sides.to_third = (t->depths[2] - t->depths[0]) * over_size;
    return sides;
}

INLINE Mask is_inside(const Sides *sides, const Ints values[3]) {
    return (values[0] > sides->limits[0]) & (values[1] > sides->limits[1]) &
           (values[2] > sides->limits[2]);
}

INLINE Floats depths_at(const Sides *sides, const Ints values[3]) {
    return sides->first_depth +
           (to_floats(values[1]) * sides->to_second + to_floats(values[2]) * sides->to_third);
}

/* Each lane walks through its own box, row by row. The loop calls nothing, so that all stays in
 * registers. */
INLINE void draw_side_by_side(Raster *raster, const Triangles *t, Ints ids, Mask is_real) {
    const Canvas *canvas = raster->canvas;
    const int stride = canvas->area.width;
    const bool has_zbuffer = !canvas->style->no_zbuffer;
    const Sides sides = sides_of(t);
    const Ints last_column = t->width - 1;
    Ints values[3];
    Ints per_row[3]; /* from the end of one row to the start of the next */
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        values[i] = sides.values[i];
        per_row[i] = sides.per_y[i] - last_column * sides.per_x[i];
    }
    Ints place = (t->bottom - canvas->area.y) * stride + (t->left - canvas->area.x);
    Ints columns_left = last_column;
    Ints samples_left = samples_in_box(t) & is_real;
    size_t count = raster->fragments.count;
    for (unsigned live; (live = lanes_above(samples_left, ints(0))); samples_left -= 1) {
        count =
            append_fragments(&raster->fragments, count, live & bits_of(is_inside(&sides, values)),
                             place, depth_bits(has_zbuffer, depths_at(&sides, values), ids), ids);
        const Mask ends_row = columns_left == 0;
        columns_left = choose_ints(ends_row, last_column, columns_left - 1);
        place += choose_ints(ends_row, stride - last_column, ints(1));
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            values[i] += choose_ints(ends_row, per_row[i], sides.per_x[i]);
    }
    set_fragment_count(raster, count);
}

/* Returns one lane's triangle in every lane, each starting a sample further to the right. */
INLINE Sides spread(const Sides *all, int lane) {
    Sides one = {.first_depth = floats(all->first_depth[lane]),
                 floats(all->to_second[lane]),
                 floats(all->to_third[lane])};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        one.values[i] = all->values[i][lane] + counting_from(0) * all->per_x[i][lane];
        one.per_x[i] = ints(all->per_x[i][lane] * LANES);
        one.per_y[i] = ints(all->per_y[i][lane]);
        one.limits[i] = ints(all->limits[i][lane]);
    }
    return one;
}

/* The triangles are set up together, and then each sample of a row gets a lane. */
static void draw_one_by_one(Raster *raster, const Triangles *t, Ints ids, int count) {
    const Sides all = sides_of(t);
    const Target target = target_of(raster);
    for (int lane = 0; lane < count; lane++) {
        Sides sides = spread(&all, lane);
        const int corner = place_of(raster->canvas, t->left[lane], t->bottom[lane]);
        const int end = corner + t->height[lane] * target.stride;
        const int32_t id = ids[lane];
        for (int x = 0; x < t->width[lane]; x += LANES) {
            const Mask is_in_box = counting_from(x) < t->width[lane];
            Ints values[] = {sides.values[0], sides.values[1], sides.values[2]};
            for (int row = corner; row < end; row += target.stride) {
                add_run(target, is_in_box & is_inside(&sides, values), row + x,
                        depths_at(&sides, values), id);
#pragma GCC unroll 3
                for (int i = 0; i < 3; i++)
                    values[i] += sides.per_y[i];
            }
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                sides.values[i] += sides.per_x[i];
        }
    }
}
