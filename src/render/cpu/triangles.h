/* Rasterises a call's triangles. Most of a real mesh's cover a few samples or none, so each gets a
 * lane of its own: first to drop those that cannot show, and then to test the samples in their
 * boxes. */
#pragma once

#include "render/cpu/triangle_boxes.h"
#include "render/cpu/wireframe.h"

/* A triangle is small if its box is within this many samples each way. Its arithmetic then fits 32
 * bits. */
enum { SMALL_SIDE = 8 };

/* All lanes take as many steps as the one with the largest box, so triangles are queued by size.
 * These are the most samples that a box may have in each queue but the last. */
enum { TINY_SAMPLES = 2, MODEST_SAMPLES = 6, QUEUE_COUNT = 3 };
enum { TRIANGLES_AT_ONCE = 1024 };

/* Holds the bounds of the samples in small triangles' boxes. */
typedef struct Extremes {
    Ints left, bottom, right, top;
} Extremes;

/* Each lane walks through its own box, row by row. */
INLINE void draw_small_triangles(Raster *raster, const Corners *corners, Ints ids, Mask is_real,
                                 Extremes *extremes) {
    const Canvas *canvas = raster->canvas;
    const Triangles t = load_triangles(canvas, corners->of[0]);
    *extremes =
        (Extremes){least_ints(extremes->left, t.left), least_ints(extremes->bottom, t.bottom),
                   most_ints(extremes->right, t.left + t.width - 1),
                   most_ints(extremes->top, t.bottom + t.height - 1)};
    /* Each side's function is positive on the inside, and in proportion to the opposite corner's
     * weight. */
    const Mask is_clockwise = t.size < 0;
    Ints values[3];
    Ints row_starts[3];
    Ints per_x[3];
    Ints per_y[3];
    Ints limits[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int from = (i + 1) % 3;
        const int to = (i + 2) % 3;
        const Ints dx = ((t.x[to] - t.x[from]) ^ is_clockwise) - is_clockwise;
        const Ints dy = ((t.y[to] - t.y[from]) ^ is_clockwise) - is_clockwise;
        values[i] = row_starts[i] = cross_product(dx, dy, t.left * SUBSAMPLES - t.x[from],
                                                  t.bottom * SUBSAMPLES - t.y[from]);
        per_x[i] = -dy * SUBSAMPLES;
        per_y[i] = dx * SUBSAMPLES;
        /* This is -1 for a side that owns the samples on it, as spans.h defines that. */
        limits[i] = dy + (dx > 0) < 0;
    }
    const Floats over_size = 1 / magnitude(to_floats(t.size));
    const Floats to_second = (t.depths[1] - t.depths[0]) * over_size;
    const Floats to_third = (t.depths[2] - t.depths[0]) * over_size;
    Ints row_place = (t.bottom - canvas->area.y) * canvas->area.width + (t.left - canvas->area.x);
    Ints column = ints(0);
    for (Ints rows_left = t.height & is_real; bits_of(rows_left > 0);) {
        const Mask covers = (rows_left > 0) & (values[0] > limits[0]) & (values[1] > limits[1]) &
                            (values[2] > limits[2]);
        const Floats depths =
            t.depths[0] + (to_floats(values[1]) * to_second + to_floats(values[2]) * to_third);
        add_fragments(raster, bits_of(covers), row_place + column, depth_bits(canvas, depths, ids),
                      ids);
        column += 1;
        const Mask ends_row = column == t.width;
        column &= ~ends_row;
        rows_left += ends_row;
        row_place += ends_row & canvas->area.width;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            row_starts[i] += ends_row & per_y[i];
            values[i] = choose_ints(ends_row, row_starts[i], values[i] + per_x[i]);
        }
    }
}

/* Lists triangles by their ids. */
typedef struct Queue {
    size_t count;
    int32_t ids[TRIANGLES_AT_ONCE + 2 * LANES];
} Queue;

static void draw_queue(Raster *raster, Queue *queue, Extremes *extremes) {
    Corners corners[(TRIANGLES_AT_ONCE + LANES) / LANES];
    if (queue->count == 0)
        return;
    store(queue->ids + queue->count, ints(queue->ids[0]));
    for (size_t first = 0; first < queue->count; first += LANES)
        find_corners(raster->canvas, raster->call, queue->ids + first, &corners[first / LANES]);
    for (size_t first = 0; first < queue->count; first += LANES)
        draw_small_triangles(raster, &corners[first / LANES], load(queue->ids + first),
                             counting_from((int32_t)first) < (int32_t)queue->count, extremes);
    queue->count = 0;
}

/* Draws any triangle, in its turn. */
static void draw_triangle(Raster *raster, size_t number) {
    const Call *call = raster->call;
    const uint32_t *indices = call->indices + 3 * number;
    const ScreenVertex *screen = raster->canvas->band->vertices.items;
    const ScreenVertex a = screen[indices[0]];
    const ScreenVertex b = screen[indices[1]];
    const ScreenVertex c = screen[indices[2]];
    const bool is_wireframe = raster->canvas->style->wireframe;
    if (!is_wireframe && max_int(a.x, max_int(b.x, c.x)) != UNSNAPPED) {
        draw_large_triangle(raster, a, b, c, call->first_id + (int32_t)number);
        return;
    }
    Polygon polygon;
    clip_triangle(raster->canvas, call, indices, &polygon);
    if (is_wireframe)
        draw_sides(raster, &polygon, call->first_id + 3 * (int32_t)number);
    for (int i = 2; !is_wireframe && i < polygon.count; i++)
        draw_large_triangle(raster, polygon.corners[0].screen, polygon.corners[i - 1].screen,
                            polygon.corners[i].screen, call->first_id + (int32_t)number);
}

INLINE void enqueue(Queue *queue, unsigned lanes, Ints ids) {
    store_chosen(queue->ids + queue->count, lanes, ids);
    queue->count += count_bits(lanes);
}

/* Queues the small triangles that may show, and returns the lanes of the large ones that may. */
INLINE unsigned sort_triangles(const Raster *raster, const uint32_t *indices, Ints ids,
                               Queue *queues) {
    const Call *call = raster->call;
    const Triangles t = load_triangles(raster->canvas, indices);
    const Mask is_real = ids < call->end_id;
    const Mask is_unsnapped = t.most_x == UNSNAPPED;
    const Mask has_samples = is_real & (least_ints(t.width, t.height) > 0);
    const Mask is_large =
        most_ints(t.most_x - t.least_x, t.most_y - t.least_y) > SMALL_SIDE * SUBSAMPLES;
    const Mask faces_well =
        ((t.size > 0) & -!culls(call, false)) | ((t.size < 0) & -!culls(call, true));
    const Ints samples = (Ints)((Shorts)t.width * (Shorts)t.height);
    const unsigned small = bits_of(has_samples & faces_well & ~is_large);
    const unsigned beyond_tiny = bits_of(samples > TINY_SAMPLES);
    const unsigned beyond_modest = bits_of(samples > MODEST_SAMPLES);
    enqueue(&queues[0], small & ~beyond_tiny, ids);
    enqueue(&queues[1], small & beyond_tiny & ~beyond_modest, ids);
    enqueue(&queues[2], small & beyond_modest, ids);
    return bits_of((has_samples & is_large) | (is_real & is_unsnapped));
}

static void draw_in_any_order(Raster *raster, size_t count) {
    Call *call = raster->call;
    Queue queues[QUEUE_COUNT];
    Extremes extremes = {ints(INT32_MAX), ints(INT32_MAX), ints(-1), ints(-1)};
    for (size_t i = 0; i < QUEUE_COUNT; i++)
        queues[i].count = 0;
    for (size_t first = 0; first < count; first += LANES) {
        const uint32_t *indices = call->indices + 3 * first;
        Corners last;
        if (count - first < LANES)
            indices =
                memcpy(memset(&last, 0, sizeof last), indices, (count - first) * sizeof last.of[0]);
        for (unsigned large = sort_triangles(
                 raster, indices, counting_from(call->first_id + (int32_t)first), queues);
             large; large &= large - 1)
            draw_triangle(raster, first + (size_t)__builtin_ctz(large));
        if ((first + LANES) % TRIANGLES_AT_ONCE == 0 || first + LANES >= count)
            for (size_t i = 0; i < QUEUE_COUNT; i++)
                draw_queue(raster, &queues[i], &extremes);
    }
    for (int lane = 0; lane < LANES; lane++)
        mark_covered(call, extremes.left[lane], extremes.bottom[lane], extremes.right[lane],
                     extremes.top[lane]);
}

/* The band must hold the mesh's vertices. */
static void draw_triangles(Raster *raster, size_t count) {
    if (!raster->call->blends && !raster->canvas->style->wireframe) {
        draw_in_any_order(raster, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        draw_triangle(raster, i);
}
