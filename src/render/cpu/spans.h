/* Rasterises one primitive of any size, row by row, with a lane for each sample.
 *
 * A sample on a triangle's side belongs to it if that side is at its left, or is level and at its
 * bottom. Two triangles that share a side therefore never both cover a sample, nor both miss it. */
#pragma once

#include "render/cpu/fragments.h"
#include "render/cpu/projection.h"

/* The samples with x * per_x + y * per_y + constant >= 0 are on the inner side. These are all whole
 * numbers, which doubles hold and divide exactly enough. */
typedef struct Side {
    double per_x, per_y, constant;
} Side;

static Side side_between(ScreenVertex from, ScreenVertex to) {
    const int64_t per_x = from.y - to.y;
    const int64_t per_y = to.x - from.x;
    const bool owns_samples = per_x > 0 || (per_x == 0 && per_y > 0);
    return (Side){(double)per_x, (double)per_y,
                  (double)((-per_x * from.x - per_y * from.y - !owns_samples) >> SUBSAMPLE_BITS)};
}

INLINE int round_down(double x) {
    const double limit = 2 * GUARD_BAND;
    return (int)(mk_clamp(x, -limit, limit) + limit) - (int)limit;
}

/* Narrows a row's range of samples to those on a side's inner side. The range of rows takes care of
 * a level side. */
INLINE void narrow(const Side *side, int y, int *first, int *last) {
    const double at_zero = side->per_y * y + side->constant;
    if (side->per_x > 0)
        *first = mk_max_int(*first, -round_down(at_zero / side->per_x));
    else if (side->per_x < 0)
        *last = mk_min_int(*last, round_down(at_zero / -side->per_x));
}

/* Returns the first sample at or after a coordinate. */
INLINE int sample_from(int32_t subsample) {
    return (subsample + SUBSAMPLES - 1) >> SUBSAMPLE_BITS;
}

static int64_t doubled_area(ScreenVertex a, ScreenVertex b, ScreenVertex c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

/* The corners may wind either way. */
static void fill_triangle(Raster *raster, ScreenVertex a, ScreenVertex b, ScreenVertex c,
                          int32_t id) {
    const MkRect area = raster->canvas->area;
    const int left = mk_max_int(sample_from(mk_min_int(a.x, mk_min_int(b.x, c.x))), area.x);
    const int bottom = mk_max_int(sample_from(mk_min_int(a.y, mk_min_int(b.y, c.y))), area.y);
    const int right =
        mk_min_int(sample_from(mk_max_int(a.x, mk_max_int(b.x, c.x))), area.x + area.width) - 1;
    const int top =
        mk_min_int(sample_from(mk_max_int(a.y, mk_max_int(b.y, c.y))), area.y + area.height) - 1;
    const int64_t size = doubled_area(a, b, c);
    if (left > right || bottom > top || size == 0)
        return;
    mark_covered(raster->call, left, bottom, right, top);
    const ScreenVertex second = size > 0 ? b : c;
    const ScreenVertex third = size > 0 ? c : b;
    const Side sides[] = {side_between(a, second), side_between(second, third),
                          side_between(third, a)};
    const double to_b = ((double)b.depth - a.depth) / (double)size;
    const double to_c = ((double)c.depth - a.depth) / (double)size;
    const double depth_per_x = to_b * (c.y - a.y) - to_c * (b.y - a.y);
    const double depth_per_y = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    const Target target = target_of(raster);
    const float step = (float)(depth_per_x * SUBSAMPLES);
    for (int y = bottom; y <= top; y++) {
        int first = -GUARD_BAND;
        int last = right;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            narrow(&sides[i], y, &first, &last);
        /* Depths are measured from where the row really starts, which is the same in any band. */
        const float start = (float)(a.depth + depth_per_x * (first * SUBSAMPLES - a.x) +
                                    depth_per_y * (y * SUBSAMPLES - a.y));
        for (int x = mk_max_int(first, left); x <= last; x += LANES)
            add_run(target, counting_from(x) <= last, place_of(raster->canvas, x, y),
                    start + to_floats(counting_from(x - first)) * step, id);
    }
}

/* Fills a triangle unless it faces the way that is culled. */
INLINE void draw_large_triangle(Raster *raster, ScreenVertex a, ScreenVertex b, ScreenVertex c,
                                int32_t id) {
    if (!culls(raster->call, doubled_area(a, b, c) < 0))
        fill_triangle(raster, a, b, c, id);
}

/* The call's covered samples must already be the ellipsoid's bounds. It goes up one column of
 * vectors at a time, so that the processor can predict which of them miss. */
static void draw_ellipsoid(Raster *raster) {
    const Canvas *canvas = raster->canvas;
    const Call *call = raster->call;
    const Ellipsoid ellipsoid = call->ellipsoid;
    const bool has_facets = call->technique == MK_CAST_FACETS;
    const Target target = target_of(raster);
    const DepthRule rule = depth_rule(canvas);
    const int32_t id = call->first_id;
    for (int x = call->left; x <= call->right; x += LANES) {
        const Mask is_in_bounds = counting_from(x) <= call->right;
        Points at = {to_floats(counting_from(x - ellipsoid.x)),
                     floats((float)(call->bottom - ellipsoid.y))};
        const int last = place_of(canvas, x, call->top);
        for (int place = place_of(canvas, x, call->bottom); place <= last;
             place += target.stride, at.y += 1) {
            const Crossing crossing = crossing_at(&ellipsoid, at);
            const Mask covers = is_hit(&crossing) & is_in_bounds;
            if (!bits_of(covers))
                continue;
            if (has_facets) {
                const Facet facet = meet_facets(&ellipsoid, &crossing);
                add_run(target, covers & facet.is_met, place, depth_by(rule, facet.nearness), id);
            } else {
                add_run(target, covers, place, depth_by(rule, nearness_at(&ellipsoid, &crossing)),
                        id);
            }
        }
    }
}
