#include "render/silhouette.h"

#include "mesh/reach.h"

/* In eye space: x and y, each divided by the distance under perspective. */
typedef struct Extent {
    double low[2], high[2];
} Extent;

static void include(Extent *extent, int axis, double value) {
    extent->low[axis] = value < extent->low[axis] ? value : extent->low[axis];
    extent->high[axis] = value > extent->high[axis] ? value : extent->high[axis];
}

/* The planes x + s z = 0 that touch the ellipsoid are the roots of a quadratic in s. */
static void include_ellipsoid(Extent *extent, const mat4s *model_view, bool perspective) {
    const mat4s rows = glms_mat4_transpose(*model_view);
    const vec3s depth = mk_column(&rows, 2);
    const double z = rows.col[2].w;
    for (int axis = 0; axis < 2; axis++) {
        const vec3s across = mk_column(&rows, axis);
        const double x = rows.col[axis].w;
        const double a = perspective ? z * z - glms_vec3_norm2(depth) : 1;
        const double b = perspective ? x * z - glms_vec3_dot(across, depth) : -x;
        const double root = sqrt(fmax(b * b - a * (x * x - glms_vec3_norm2(across)), 0));
        include(extent, axis, (-b - root) / a);
        include(extent, axis, (-b + root) / a);
    }
}

/* Written out in whole vectors, which stay in registers: that halves the time. */
static void include_mesh(Extent *extent, const MkMesh *mesh, const mat4s *model_view,
                         bool perspective) {
    vec4s low = glms_vec4_broadcast(INFINITY);
    vec4s high = glms_vec4_broadcast(-INFINITY);
    const mat4s matrix = *model_view;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s *point = &mesh->vertices[i].position;
        vec4s seen = glms_vec4_scale(matrix.col[0], point->x);
        seen = glms_vec4_add(seen, glms_vec4_scale(matrix.col[1], point->y));
        seen = glms_vec4_add(seen, glms_vec4_scale(matrix.col[2], point->z));
        seen = glms_vec4_add(seen, matrix.col[3]);
        seen = glms_vec4_divs(seen, perspective ? -seen.z : 1);
        low = glms_vec4_minv(low, seen);
        high = glms_vec4_maxv(high, seen);
    }
    for (int axis = 0; axis < 2; axis++) {
        include(extent, axis, low.raw[axis]);
        include(extent, axis, high.raw[axis]);
    }
}

static int to_pixel(const MkViewpoint *viewpoint, int axis, double value, double rounding(double)) {
    const MkSize size = viewpoint->frame->size;
    const double pixels = axis == 0 ? size.width : size.height;
    const double along = value * viewpoint->projection.raw[axis][axis];
    return (int)rounding(mk_clamp((1 + (axis == 0 ? along : -along)) * pixels / 2, 0, pixels));
}

static bool holds(MkRect outer, MkRect inner) {
    const MkRect both = mk_rect_intersect(outer, inner);
    return both.width == inner.width && both.height == inner.height;
}

/* It is measured exactly only if it may add to what is `known`. */
static MkRect bounds_of(const MkViewpoint *viewpoint, const MkDrawItem *item, MkRect known) {
    const MkCamera *camera = &viewpoint->frame->camera;
    const MkPlacement placement = mk_viewpoint_place(viewpoint, item);
    const bool is_cut = -mk_placed_reach(item->mesh, &placement.model_view, mk_vec3(0, 0, 1),
                                         false) <= camera->near;
    if (is_cut || item->bend || mk_rect_is_empty(placement.bounds) ||
        holds(known, placement.bounds))
        return placement.bounds;

    Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (item->mesh->is_sphere)
        include_ellipsoid(&extent, &placement.model_view, camera->projection == MK_PERSPECTIVE);
    else
        include_mesh(&extent, item->mesh, &placement.model_view,
                     camera->projection == MK_PERSPECTIVE);
    const int left = to_pixel(viewpoint, 0, extent.low[0], floor);
    const int top = to_pixel(viewpoint, 1, extent.high[1], floor);
    return (MkRect){left, top, to_pixel(viewpoint, 0, extent.high[0], ceil) - left,
                    to_pixel(viewpoint, 1, extent.low[1], ceil) - top};
}

MkRect mk_frame_tight_bounds(const MkFrame *frame) {
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    MkRect bounds = {0};
    for (size_t i = 0; i < frame->list->count; i++)
        bounds = mk_rect_union(bounds, bounds_of(&viewpoint, &frame->list->items[i], bounds));
    return bounds;
}
