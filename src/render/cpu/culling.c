/* The build compiles this once for each instruction set, and names the entry point with
 * MK_CULL_TRIANGLES.
 *
 * An instance that may be clipped is left whole. Mesa sends a run of triangles down a slower path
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
enum { TESTED_SIDE = 2 };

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
    const float side = (float)(max_int(size.width, size.height) * canvas->style->aa);
    const float scale = fmaxf(fabsf(canvas->scale.x), fabsf(canvas->scale.y));
    const float per_unit = canvas->is_perspective ? (scale + side / 2) / extent.nearest : scale;
    return SNAPPING_MARGIN + ceilf(SUBSAMPLES * (extent.error * per_unit + ROUNDING * side));
}

typedef struct Culling {
    Canvas canvas;
    Call call;
    int32_t margin;
    MkSize viewport; /* in samples */
} Culling;

/* Widens the triangles' boxes by the margin. */
INLINE Triangles load_with_margin(const Culling *culling, const uint32_t *indices) {
    Triangles t = load_triangles(&culling->canvas, indices);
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
INLINE Mask may_face_well(const Culling *culling, const Triangles *t) {
    const Floats doubt =
        to_floats(t->most_x - t->least_x + t->most_y - t->least_y) * (float)(2 * culling->margin);
    const Floats size = size_of(t);
    return ((size >= -doubt) & -!culls(&culling->call, false)) |
           ((size <= doubt) & -!culls(&culling->call, true));
}

/* A sample can be covered only if it is within the margin of the inside of every side. */
INLINE Mask may_cover_a_sample(const Culling *culling, const Triangles *t) {
    const Mask is_large = most_ints(t->most_x - t->least_x, t->most_y - t->least_y) >=
                          TESTED_SIDE * SUBSAMPLES + SUBSAMPLES;
    const Mask is_clockwise = t->size < 0;
    Mask misses[TESTED_SIDE * TESTED_SIDE] = {0};
#pragma GCC unroll 3
    for (int from = 0; from < 3; from++) {
        const int to = (from + 1) % 3;
        const Ints dx = ((t->x[to] - t->x[from]) ^ is_clockwise) - is_clockwise;
        const Ints dy = ((t->y[to] - t->y[from]) ^ is_clockwise) - is_clockwise;
        const Words first = (Words)cross_product(dx, dy, t->left * SUBSAMPLES - t->x[from],
                                                 t->bottom * SUBSAMPLES - t->y[from]) +
                            (Words)(most_ints(dx, -dx) + most_ints(dy, -dy)) * culling->margin;
#pragma GCC unroll 4
        for (int i = 0; i < TESTED_SIDE * TESTED_SIDE; i++)
            misses[i] |= (Ints)(first + (Words)((dx * (i / TESTED_SIDE) - dy * (i % TESTED_SIDE)) *
                                                SUBSAMPLES)) < 0;
    }
    Mask may_cover = is_large | (most_ints(t->width, t->height) > TESTED_SIDE);
#pragma GCC unroll 4
    for (int i = 0; i < TESTED_SIDE * TESTED_SIDE; i++)
        may_cover |= ~misses[i];
    return may_cover;
}

/* Returns the end of the kept indices, or NULL if a triangle may be clipped. */
static uint32_t *keep_triangles(const Culling *culling, const uint32_t *indices, size_t count,
                                uint32_t *kept) {
    for (size_t first = 0; first < count; first += LANES, indices += (size_t)3 * LANES) {
        const uint32_t *corners = indices;
        uint32_t last[3 * LANES];
        unsigned lanes = ALL_LANES;
        if (count - first < LANES) {
            for (size_t i = 0; i < MK_COUNT(last); i++)
                last[i] = indices[i < 3 * (count - first) ? i : 0];
            corners = last;
            lanes = (1U << (count - first)) - 1;
        }
        const Triangles t = load_with_margin(culling, corners);
        if (bits_of(may_be_clipped(culling, &t)))
            return NULL;
        lanes &= bits_of((least_ints(t.width, t.height) > 0) & may_face_well(culling, &t));
        if (lanes)
            lanes &= bits_of(may_cover_a_sample(culling, &t));
        for (; lanes; lanes &= lanes - 1, kept += 3)
            memcpy(kept, corners + (size_t)3 * __builtin_ctz(lanes), 3 * sizeof *kept);
    }
    return kept;
}

bool MK_CULL_TRIANGLES(MkBand *memory, const MkCullingJob *job, MkIndexArray *kept) {
    const MkFrame *frame = job->viewpoint->frame;
    const int aa = frame->style.aa;
    const MkDrawItem item = {.mesh = job->mesh, .bend = job->bend};
    Culling culling = {{memory, job->viewpoint, &frame->style,
                        frame->camera.projection == MK_PERSPECTIVE,
                        .area = mk_tile_samples(job->tile, aa)},
                       {&item, .cull = job->cull, .mirrors = job->mirrors},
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
        !mk_array_reserve(kept, job->index_count))
        return false;
    culling.margin = (int32_t)margin;
    const uint32_t *end =
        keep_triangles(&culling, job->indices, job->index_count / 3, kept->items + kept->count);
    if (end)
        kept->count = (size_t)(end - kept->items);
    return end != NULL;
}
