#include "render/silhouette.h"

#include "mesh/reach.h"
#include "mesh/vertex_kernels.h"

enum { SIDES = 4 };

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

static void include_mesh(Extent *extent, const MkMesh *mesh, const mat4s *model_view,
                         bool perspective) {
    const MkBox box = mk_kernel(mk_find_projected_bounds)(mesh->vertices, mesh->vertex_count,
                                                          model_view, perspective);
    for (int axis = 0; axis < 2; axis++) {
        include(extent, axis, box.min.raw[axis]);
        include(extent, axis, box.max.raw[axis]);
    }
}

static int to_pixel(const MkViewpoint *viewpoint, int axis, double value, double rounding(double)) {
    const MkSize size = viewpoint->frame->size;
    const double pixels = axis == 0 ? size.width : size.height;
    const double along = value * viewpoint->projection.raw[axis][axis];
    /* Unlike a comparison, fmax drops a NaN, which processors turn into different integers. */
    return (int)rounding(fmin(fmax((1 + (axis == 0 ? along : -along)) * pixels / 2, 0), pixels));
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

/* Finds the item whose centre is furthest towards each side of the picture, or NULL. */
static void find_outermost(const MkViewpoint *viewpoint, const MkDrawItem *outermost[SIDES]) {
    const MkDrawList *list = viewpoint->frame->list;
    const bool perspective = viewpoint->frame->camera.projection == MK_PERSPECTIVE;
    float furthest[SIDES] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (const MkDrawItem *item = list->items; item < list->items + list->count; item++) {
        const vec3s centre = mk_transform_point(
            &viewpoint->view, mk_transform_point(&item->model, mk_box_centre(item->mesh->bounds)));
        const float scale = perspective ? -1 / centre.z : 1;
        for (int side = 0; side < SIDES; side++) {
            const float along = centre.raw[side / 2] * (side % 2 ? -scale : scale);
            if (along > furthest[side]) {
                furthest[side] = along;
                outermost[side] = item;
            }
        }
    }
}

static bool is_among(const MkDrawItem *item, const MkDrawItem *const *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (items[i] == item)
            return true;
    return false;
}

/* The outermost items come first, so that most of the others need not be measured exactly. */
MkRect mk_frame_tight_bounds(const MkFrame *frame) {
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    const MkDrawList *list = frame->list;
    const MkDrawItem *outermost[SIDES] = {NULL};
    find_outermost(&viewpoint, outermost);
    MkRect bounds = {0};
    for (size_t side = 0; side < SIDES; side++)
        if (outermost[side] && !is_among(outermost[side], outermost, side))
            bounds = mk_rect_union(bounds, bounds_of(&viewpoint, outermost[side], bounds));
    for (const MkDrawItem *item = list->items; item < list->items + list->count; item++)
        if (!is_among(item, outermost, SIDES))
            bounds = mk_rect_union(bounds, bounds_of(&viewpoint, item, bounds));
    return bounds;
}
