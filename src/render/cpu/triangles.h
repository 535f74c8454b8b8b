/* Rasterises a call's triangles. Most of a real mesh's cover a few samples or none, so each gets a
 * lane of its own: first to drop those that cannot show, and then to test the samples in their
 * boxes. */
#pragma once

#include "render/cpu/small_triangles.h"
#include "render/cpu/wireframe.h"

/* A triangle is large unless its box is within this many samples each way. The others' arithmetic
 * fits 32 bits. */
enum { LARGE_SIDE = 64 };

/* All lanes take as many steps as the one with the largest box, so triangles are queued by size.
 * These are the most samples that a box may have in each queue but the last, whose triangles are
 * drawn one by one. */
static const int32_t queue_limits[] = {3, 9, SMALL_SAMPLES / 2, SMALL_SAMPLES};
enum { QUEUE_COUNT = MK_COUNT(queue_limits) + 1 };
enum { TRIANGLES_AT_ONCE = 1024 };

/* Holds the bounds of the samples in queued triangles' boxes. */
typedef struct Extremes {
    Ints left, bottom, right, top;
} Extremes;

/* Lists triangles by where their corners start in a chunk. */
typedef struct Queue {
    size_t count;
    int32_t starts[TRIANGLES_AT_ONCE + 2 * LANES];
} Queue;

/* Holds up to TRIANGLES_AT_ONCE of a call's triangles while they are sorted and drawn. */
typedef struct Chunk {
    int32_t first_id;
    size_t count;
    const uint32_t *indices;
    Queue queues[QUEUE_COUNT];
} Chunk;

INLINE Records corners_in(const Chunk *chunk, const Canvas *canvas) {
    return (Records){canvas->band->vertices.items, sizeof(ScreenVertex), chunk->indices, .step = 1};
}

static void draw_queue(Raster *raster, const Chunk *chunk, Queue *queue, bool is_small,
                       Extremes *extremes) {
    if (queue->count == 0)
        return;
    store(queue->starts + queue->count, ints(queue->starts[0]));
    Records corners = corners_in(chunk, raster->canvas);
    for (size_t first = 0; first < queue->count; first += LANES) {
        corners.places = (const uint32_t *)queue->starts + first;
        const Triangles t = load_triangles(corners, raster->canvas->area);
        /* This divides by 3, exactly for numbers as small as these. */
        const Ints ids = chunk->first_id + (load(corners.places) * 43691 >> 17);
        const int count = (int)(queue->count - first);
        *extremes =
            (Extremes){least_ints(extremes->left, t.left), least_ints(extremes->bottom, t.bottom),
                       most_ints(extremes->right, t.left + t.width - 1),
                       most_ints(extremes->top, t.bottom + t.height - 1)};
        if (is_small)
            draw_side_by_side(raster, &t, ids, counting_from(0) < count);
        else
            draw_one_by_one(raster, &t, ids, mk_min_int(count, LANES));
    }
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
    if (!is_wireframe && mk_max_int(a.x, mk_max_int(b.x, c.x)) != UNSNAPPED) {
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

/* Queues the triangles that may show, but draws the large ones at once. */
static void sort_triangles(Raster *raster, Chunk *chunk) {
    const MkRect area = raster->canvas->area;
    const unsigned keeps_anticlockwise = culls(raster->call, false) ? 0 : ALL_LANES;
    const unsigned keeps_clockwise = culls(raster->call, true) ? 0 : ALL_LANES;
    const size_t count = chunk->count;
    size_t counts[QUEUE_COUNT] = {0};
    uint32_t large[TRIANGLES_AT_ONCE];
    size_t large_count = 0;
    Records corners = corners_in(chunk, raster->canvas);
    corners.step = 3;
    for (size_t first = 0; first < count; first += LANES) {
        uint32_t last[3 * LANES];
        corners.numbers = padded(chunk->indices + 3 * first, count - first, last);
        const Triangles t = load_triangles(corners, area);
        const unsigned is_large = lanes_above(most_ints(t.most_x - t.least_x, t.most_y - t.least_y),
                                              ints(LARGE_SIDE * SUBSAMPLES));
        const unsigned is_unsnapped = lanes_above(t.most_x, ints(UNSNAPPED - 1));
        const unsigned faces_well = (lanes_above(t.size, ints(0)) & keeps_anticlockwise) |
                                    (lanes_above(ints(0), t.size) & keeps_clockwise);
        /* Neighbours mostly face the same way. */
        if (!(faces_well | is_large | is_unsnapped))
            continue;
        const unsigned is_real = first_lanes(count - first);
        const unsigned has_samples = is_real & lanes_above(least_ints(t.width, t.height), ints(0));
        unsigned unqueued = has_samples & faces_well & ~is_large;
        const Ints samples = samples_in_box(&t);
        const Ints starts = counting_from(0) * 3 + 3 * (int32_t)first;
#pragma GCC unroll 8
        for (size_t i = 0; i < QUEUE_COUNT; i++) {
            const unsigned beyond =
                i + 1 < QUEUE_COUNT ? lanes_above(samples, ints(queue_limits[i])) : 0;
            store_chosen(chunk->queues[i].starts + counts[i], unqueued & ~beyond, starts);
            counts[i] += count_bits(unqueued & ~beyond);
            unqueued &= beyond;
        }
        for (unsigned lanes = (has_samples & is_large) | (is_real & is_unsnapped); lanes;
             lanes &= lanes - 1)
            large[large_count++] = (uint32_t)first + (uint32_t)__builtin_ctz(lanes);
    }
    for (size_t i = 0; i < QUEUE_COUNT; i++)
        chunk->queues[i].count = counts[i];
    for (size_t i = 0; i < large_count; i++)
        draw_triangle(raster, (size_t)(chunk->first_id - raster->call->first_id) + large[i]);
}

static void draw_in_any_order(Raster *raster, size_t count) {
    Call *call = raster->call;
    Chunk chunk;
    Extremes extremes = {ints(INT32_MAX), ints(INT32_MAX), ints(-1), ints(-1)};
    for (size_t first = 0; first < count; first += TRIANGLES_AT_ONCE) {
        chunk.first_id = call->first_id + (int32_t)first;
        chunk.count = count - first < TRIANGLES_AT_ONCE ? count - first : TRIANGLES_AT_ONCE;
        chunk.indices = call->indices + 3 * first;
        sort_triangles(raster, &chunk);
        for (size_t i = 0; i < QUEUE_COUNT; i++)
            draw_queue(raster, &chunk, &chunk.queues[i], i + 1 < QUEUE_COUNT, &extremes);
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
