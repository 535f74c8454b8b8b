#include "render/silhouette.h"

#include "mesh/reach.h"

/* An extent holds ranges of eye-space x and y, which under perspective are divided by the depth. */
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

/* The transform is written out in whole vectors, which stay in registers. That halves the time. */
static void include_mesh(Extent *extent, const MkMesh *mesh, const mat4s *model_view,
                         bool perspective) {
    vec4s low = glms_vec4_broadcast(INFINITY);
    vec4s high = glms_vec4_broadcast(-INFINITY);
    const mat4s matrix = *model_view;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s *point = &mesh->vertices[i].position;
        vec4s projected = glms_vec4_scale(matrix.col[0], point->x);
        projected = glms_vec4_add(projected, glms_vec4_scale(matrix.col[1], point->y));
        projected = glms_vec4_add(projected, glms_vec4_scale(matrix.col[2], point->z));
        projected = glms_vec4_add(projected, matrix.col[3]);
        projected = glms_vec4_divs(projected, perspective ? -projected.z : 1);
        low = glms_vec4_minv(low, projected);
        high = glms_vec4_maxv(high, projected);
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

static bool rect_contains(MkRect outer, MkRect inner) {
    const MkRect both = mk_rect_intersect(outer, inner);
    return both.width == inner.width && both.height == inner.height;
}

/* Returns an item's bounds in pixels. Measuring exactly is slow, so the conservative bounds are
 * returned if they already lie within `known`. */
static MkRect bounds_of(const MkViewpoint *viewpoint, const MkDrawItem *item, MkRect known) {
    const MkCamera *camera = &viewpoint->frame->camera;
    const MkPlacement placement = mk_viewpoint_place(viewpoint, item);
    const bool crosses_near_plane = -mk_placed_reach(item->mesh, &placement.model_view,
                                                     mk_vec3(0, 0, 1), false) <= camera->near;
    if (crosses_near_plane || item->bend || mk_rect_is_empty(placement.bounds) ||
        rect_contains(known, placement.bounds))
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
