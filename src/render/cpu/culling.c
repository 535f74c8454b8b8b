/* An instance that may be clipped is left whole. Mesa sends a run of triangles down a slower path
 * if any of them needs clipping, and that path may judge a sliver's facing differently. Dropping
 * triangles would change which of them share a run. */
#include "render/cpu/culling.h"

#include "render/cpu/triangle_boxes.h"

#include <float.h>

/* This bounds the error of a chain of a few operations, both ours and the driver's, as a fraction
 * of its largest terms. */
static const float ROUNDING = 8 * FLT_EPSILON;

/* Snapping moves a vertex by half a subsample here, and by as much in the driver. The second
 * subsample covers the rounding of areas and sides. */
enum { SNAPPING_MARGIN = 2 };

/* Each sample is tested if a triangle's box has at most this many each way. */
enum { TESTED_SIDE = 6 };

/* Past this many fragments, triangles are kept untested, which bounds the memory. */
enum { MAX_FRAGMENTS_KEPT = 1 << 18 };

/* This is what is known of an instance's vertices in eye space. */
typedef struct Extent {
    float nearest, farthest; /* along -z */
    float error;             /* of any coordinate */
} Extent;

static float largest_of(vec3s vector) {
    return glms_vec3_max(glms_vec3_abs(vector));
}

static Extent extent_of(const MkCullingJob *job) {
    const MkBox bounds = job->mesh->bounds;
    Extent extent = {INFINITY, -INFINITY, 0};
    float height = 0;
    for (int i = 0; i < 8; i++) {
        const vec3s corner = mk_transform_point(&job->model_view, mk_box_corner(bounds, i));
        extent.nearest = fminf(extent.nearest, -corner.z);
        extent.farthest = fmaxf(extent.farthest, -corner.z);
        if (job->bend)
            height = fmaxf(height, glms_vec3_dot(corner, job->bend->up) - job->bend->base);
    }
    float terms = largest_of(mk_column(&job->model_view, 3));
    for (int i = 0; i < 3; i++)
        terms += largest_of(mk_column(&job->model_view, i)) *
                 fmaxf(fabsf(bounds.min.raw[i]), fabsf(bounds.max.raw[i]));
    extent.error = ROUNDING * terms;
    if (job->bend) {
        const MkBend *bend = job->bend;
        const float slip = ROUNDING * (6 * largest_of(bend->up) * terms + fabsf(bend->base));
        height += slip;
        extent.error += largest_of(bend->push) * height * (2 * slip + ROUNDING * height);
        extent.nearest -= fmaxf(bend->push.z, 0) * height * height;
        extent.farthest -= fminf(bend->push.z, 0) * height * height;
    }
    extent.nearest -= extent.error;
    extent.farthest += extent.error;
    return extent;
}

static bool is_within_depth_range(const Canvas *canvas, float distance) {
    const mat4s *projection = &canvas->viewpoint->projection;
    const float scaled = -distance * projection->m22;
    return fabsf(scaled + projection->m32) + ROUNDING * (fabsf(scaled) + fabsf(projection->m32)) <
           (canvas->is_perspective ? distance : 1);
}

/* Returns how far from ours the driver may put a vertex, in subsamples along either axis. */
static float margin_of(const Canvas *canvas, Extent extent) {
    const MkSize size = canvas->viewpoint->frame->size;
    const float side = (float)(mk_max_int(size.width, size.height) * canvas->style->aa);
    const float scale = fmaxf(fabsf(canvas->scale.x), fabsf(canvas->scale.y));
    const float per_unit = canvas->is_perspective ? (scale + side / 2) / extent.nearest : scale;
    return SNAPPING_MARGIN + ceilf(SUBSAMPLES * (extent.error * per_unit + ROUNDING * side));
}

/* Returns how far from ours the driver's depth for a vertex may be. */
static float depth_margin_of(const Canvas *canvas, Extent extent) {
    const float scale = fabsf(canvas->scale.z);
    const float offset = fabsf(canvas->offset.z);
    if (canvas->is_perspective)
        return 2 * ROUNDING * (1 + scale + offset / extent.nearest) +
               offset / extent.nearest * (extent.error / extent.nearest);
    const float reach = fmaxf(fabsf(extent.nearest), fabsf(extent.farthest));
    return 2 * ROUNDING * (1 + scale * reach + offset) + scale * extent.error;
}

typedef struct Culling {
    Canvas canvas;
    Call call;
    int32_t margin;
    float depth_margin;
    bool is_solid;
    MkSize viewport; /* in samples */
} Culling;

/* Widens the triangles' boxes by the margin. */
INLINE Triangles load_with_margin(const Culling *culling, const uint32_t *indices) {
    Triangles t = load_triangles(
        (Records){culling->canvas.band->vertices.items, sizeof(ScreenVertex), indices, .step = 3},
        culling->canvas.area);
    t.least_x -= culling->margin;
    t.least_y -= culling->margin;
    t.most_x += culling->margin;
    t.most_y += culling->margin;
    find_samples(&t, culling->canvas.area);
    return t;
}

INLINE Mask may_be_clipped(const Culling *culling, const Triangles *t) {
    return (least_ints(t->least_x, t->least_y) < -SUBSAMPLES / 2) |
           (t->most_x > culling->viewport.width * SUBSAMPLES - SUBSAMPLES / 2) |
           (t->most_y > culling->viewport.height * SUBSAMPLES - SUBSAMPLES / 2);
}

/* Returns twice the signed area, for triangles of any size. */
INLINE Floats size_of(const Triangles *t) {
    return to_floats(t->x[1] - t->x[0]) * to_floats(t->y[2] - t->y[0]) -
           to_floats(t->x[2] - t->x[0]) * to_floats(t->y[1] - t->y[0]);
}

/* Moving the corners by the margin changes the size by at most the margin times the perimeter of
 * the widened box. */
INLINE Floats size_margin_of(const Culling *culling, const Triangles *t) {
    return to_floats(t->most_x - t->least_x + t->most_y - t->least_y) *
           (float)(2 * culling->margin);
}

INLINE Mask may_face_well(const Culling *culling, const Triangles *t) {
    const Floats margin = size_margin_of(culling, t);
    const Floats size = size_of(t);
    return ((size >= -margin) & -!culls(&culling->call, false)) |
           ((size <= margin) & -!culls(&culling->call, true));
}

/* Copies the triangles that may face the right way and have a sample in their box. Returns the end
 * of the copies, or NULL if a triangle may be clipped. */
static uint32_t *copy_candidates(const Culling *culling, const uint32_t *indices, size_t count,
                                 uint32_t *to) {
    for (size_t first = 0; first < count; first += LANES) {
        uint32_t last[3 * LANES];
        const uint32_t *corners = padded(indices + 3 * first, count - first, last);
        const Triangles t = load_with_margin(culling, corners);
        if (bits_of(may_be_clipped(culling, &t)))
            return NULL;
        const Mask may_show = (least_ints(t.width, t.height) > 0) & may_face_well(culling, &t);
        for (unsigned lanes = first_lanes(count - first) & bits_of(may_show); lanes;
             lanes &= lanes - 1, to += 3)
            memcpy(to, corners + (size_t)3 * __builtin_ctz(lanes), 3 * sizeof *to);
    }
    return to;
}

typedef struct DepthBounds {
    Floats least, most;
} DepthBounds;

/* A sample may lie just outside the plane's corners, so the thinner a triangle is, the further its
 * depths may stray. Nothing is known of a sliver's, nor even whether it is drawn. */
INLINE DepthBounds depth_bounds_of(const Culling *culling, const Triangles *t) {
    const Floats low =
        least(t->depths[0], least(t->depths[1], t->depths[2])) - culling->depth_margin;
    const Floats high =
        most(t->depths[0], most(t->depths[1], t->depths[2])) + culling->depth_margin;
    const Floats thinness = size_margin_of(culling, t) / magnitude(size_of(t));
    const Floats stray = choose(thinness < 0.5F, (high - low) * thinness * 6, floats(INFINITY));
    return (DepthBounds){low - stray, culling->is_solid ? high + stray : floats(INFINITY)};
}

/* Each side's function is positive on the inside. Moving the corners by the margin changes it, near
 * the triangle, by at most its own margin. The arithmetic wraps for large triangles. */
typedef struct Side {
    Words first, per_x, per_y;
    Ints margin;
} Side;

INLINE Side side_of(const Culling *culling, const Triangles *t, int from) {
    const int to = (from + 1) % 3;
    const Mask is_clockwise = t->size < 0;
    const Ints dx = ((t->x[to] - t->x[from]) ^ is_clockwise) - is_clockwise;
    const Ints dy = ((t->y[to] - t->y[from]) ^ is_clockwise) - is_clockwise;
    return (Side){(Words)cross_product(dx, dy, t->left * SUBSAMPLES - t->x[from],
                                       t->bottom * SUBSAMPLES - t->y[from]),
                  (Words)-dy * SUBSAMPLES, (Words)dx * SUBSAMPLES,
                  (most_ints(dx, -dx) + most_ints(dy, -dy)) * culling->margin};
}

/* Tests each sample of the boxes, which have `rows` rows. Returns the end of the fragments. */
INLINE MkPossibleFragment *add_possible_fragments(const Culling *culling, const Triangles *t,
                                                  Ints rows, Ints numbers, MkPossibleFragment *to) {
    const MkRect area = culling->canvas.area;
    const DepthBounds depths = depth_bounds_of(culling, t);
    const Side sides[] = {side_of(culling, t, 0), side_of(culling, t, 1), side_of(culling, t, 2)};
    Words row_starts[] = {sides[0].first, sides[1].first, sides[2].first};
    Words values[] = {sides[0].first, sides[1].first, sides[2].first};
    Ints row_place = (t->bottom - area.y) * area.width + t->left - area.x;
    for (Ints column = ints(0); bits_of(rows > 0);) {
        Mask may_cover = rows > 0;
        Mask covers = may_cover;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            may_cover &= (Ints)values[i] >= -sides[i].margin;
            covers &= (Ints)values[i] > sides[i].margin;
        }
        MkPossibleFragment fragments[LANES];
        store_columns(fragments, sizeof *fragments,
                      (Columns){{(Floats)(row_place + column), (Floats)numbers, depths.least,
                                 choose(covers, depths.most, floats(INFINITY))}});
        for (unsigned lanes = bits_of(may_cover); lanes; lanes &= lanes - 1)
            *to++ = fragments[__builtin_ctz(lanes)];
        column += 1;
        const Mask ends_row = column == t->width;
        column &= ~ends_row;
        rows += ends_row;
        row_place += ends_row & area.width;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            row_starts[i] += (Words)ends_row & sides[i].per_y;
            values[i] = (Words)choose_ints(ends_row, (Ints)row_starts[i],
                                           (Ints)(values[i] + sides[i].per_x));
        }
    }
    return to;
}

/* Finds the fragments of the small triangles among the new candidates, and keeps the others. */
static void test_samples(const Culling *culling, MkCandidates *candidates) {
    const size_t count = candidates->indices.count / 3;
    for (size_t first = candidates->is_kept.count; first < count; first += LANES) {
        uint32_t last[3 * LANES];
        const Triangles t = load_with_margin(
            culling, padded(candidates->indices.items + 3 * first, count - first, last));
        const bool has_room =
            candidates->fragments.count < MAX_FRAGMENTS_KEPT &&
            mk_array_reserve(&candidates->fragments, (size_t)LANES * TESTED_SIDE * TESTED_SIDE);
        const Ints numbers = counting_from((int32_t)first);
        const Mask is_tested =
            (most_ints(t.most_x - t.least_x, t.most_y - t.least_y) < TESTED_SIDE * SUBSAMPLES) &
            (numbers < (int32_t)count) & -has_room;
        for (int lane = 0; lane < LANES; lane++)
            candidates->is_kept.items[first + lane] = !is_tested[lane];
        if (!bits_of(is_tested))
            continue;
        MkPossibleFragment *start = candidates->fragments.items + candidates->fragments.count;
        candidates->fragments.count +=
            add_possible_fragments(culling, &t, t.height & is_tested, numbers, start) - start;
    }
    candidates->is_kept.count = count;
}

bool mk_this_kernel(mk_cull_triangles)(MkBand *memory, const MkCullingJob *job,
                                       MkCandidates *candidates) {
    MkIndexArray *indices = &candidates->indices;
    const MkFrame *frame = job->viewpoint->frame;
    const int aa = frame->style.aa;
    const MkDrawItem item = {.mesh = job->mesh, .bend = job->bend};
    Culling culling = {{memory, job->viewpoint, &frame->style,
                        frame->camera.projection == MK_PERSPECTIVE,
                        .area = mk_tile_samples(job->tile, aa)},
                       {&item, .cull = job->cull, .mirrors = job->mirrors},
                       .is_solid = job->is_solid,
                       .viewport = {job->tile.viewport.width * aa, job->tile.viewport.height * aa}};
    Canvas *canvas = &culling.canvas;
    set_up_screen(canvas, job->tile.viewport);
    for (int i = 0; i < 4; i++)
        culling.call.model_view[i] = mk_column(&job->model_view, i);
    if (job->bend)
        culling.call.bend = *job->bend;

    const Extent extent = extent_of(job);
    const float margin = margin_of(canvas, extent);
    const bool is_predictable = is_within_depth_range(canvas, extent.nearest) &&
                                is_within_depth_range(canvas, extent.farthest) &&
                                margin < SUBSAMPLES;
    if (!is_predictable || !project_vertices(canvas, &culling.call) ||
        !mk_array_reserve(indices, job->index_count) ||
        !mk_array_reserve(&candidates->is_kept, job->index_count / 3 + LANES))
        return false;
    culling.margin = (int32_t)margin;
    culling.depth_margin = depth_margin_of(canvas, extent);
    const uint32_t *end = copy_candidates(&culling, job->indices, job->index_count / 3,
                                          indices->items + indices->count);
    if (!end)
        return false;
    indices->count = (size_t)(end - indices->items);
    test_samples(&culling, candidates);
    return true;
}
