/* Cuts a triangle down to what lies between the near and far planes and within the guard band. */
#pragma once

#include "render/cpu/projection.h"

/* Each plane adds at most one corner. Rounding can make a polygon slightly concave, so there is
 * room for more. */
enum { MAX_CLIPPED_CORNERS = 3 + 2 * CLIP_PLANE_COUNT };

typedef struct ClipCorner {
    double x, y, z; /* in eye space */
    ScreenVertex
        screen; /* x is UNSNAPPED until the end, unless it is a vertex that needs no clipping */
    int side;   /* which side of the triangle leads on from here; -1 for a cut */
} ClipCorner;

typedef struct Polygon {
    ClipCorner corners[MAX_CLIPPED_CORNERS];
    int count;
} Polygon;

/* The result is negative outside. */
static double distance_from(const Canvas *canvas, ClipPlane plane, const ClipCorner *corner) {
    const MkCamera *camera = &canvas->viewpoint->frame->camera;
    if (plane <= CLIP_FAR)
        return plane == CLIP_NEAR ? -corner->z - camera->near : camera->far + corner->z;
    const int axis = plane >= CLIP_BOTTOM;
    const double w = canvas->is_perspective ? -corner->z : 1;
    const double at =
        (axis ? corner->y : corner->x) * canvas->scale.raw[axis] + w * canvas->offset.raw[axis];
    return w * GUARD_BAND + (plane == CLIP_LEFT || plane == CLIP_BOTTOM ? at : -at);
}

/* It always goes from the inner corner, so two triangles that share a side get the same point. */
static ClipCorner crossing_between(const ClipCorner *inner, const ClipCorner *outer,
                                   double fraction, int side) {
    return (ClipCorner){inner->x + (outer->x - inner->x) * fraction,
                        inner->y + (outer->y - inner->y) * fraction,
                        inner->z + (outer->z - inner->z) * fraction,
                        {.x = UNSNAPPED},
                        side};
}

static void clip_by(const Canvas *canvas, ClipPlane plane, Polygon *polygon) {
    const Polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0; i < whole.count && polygon->count + 2 <= MAX_CLIPPED_CORNERS; i++) {
        const ClipCorner *from = &whole.corners[i];
        const ClipCorner *to = &whole.corners[(i + 1) % whole.count];
        const double here = distance_from(canvas, plane, from);
        const double there = distance_from(canvas, plane, to);
        if (here >= 0)
            polygon->corners[polygon->count++] = *from;
        if (here >= 0 && there < 0)
            polygon->corners[polygon->count++] =
                crossing_between(from, to, here / (here - there), -1);
        else if (here < 0 && there >= 0)
            polygon->corners[polygon->count++] =
                crossing_between(to, from, there / (there - here), from->side);
    }
}

static int32_t snap(double sample) {
    return (int32_t)floor(mk_clamp(sample, -GUARD_BAND, GUARD_BAND) * SUBSAMPLES + 0.5);
}

static ScreenVertex project_corner(const Canvas *canvas, const ClipCorner *corner) {
    const MkCamera *camera = &canvas->viewpoint->frame->camera;
    const double z = mk_clamp(corner->z, -camera->far, -camera->near);
    const double w = canvas->is_perspective ? -z : 1;
    return (ScreenVertex){snap(corner->x * canvas->scale.x / w + canvas->offset.x),
                          snap(corner->y * canvas->scale.y / w + canvas->offset.y),
                          (float)((z * canvas->scale.z + canvas->offset.z) / w), 0};
}

/* Leaves the polygon empty if nothing is left, or if a vertex is not finite. */
static void clip_triangle(const Canvas *canvas, const Call *call, const uint32_t indices[3],
                          Polygon *polygon) {
    const ScreenVertex *screen = canvas->band->vertices.items;
    bool needs_clipping = false;
    polygon->count =
        screen[indices[0]].outside & screen[indices[1]].outside & screen[indices[2]].outside ? 0
                                                                                             : 3;
    for (int i = 0; i < polygon->count; i++) {
        polygon->corners[i] = (ClipCorner){.screen = screen[indices[i]], .side = i};
        needs_clipping |= screen[indices[i]].x == UNSNAPPED;
    }
    /* A wireframe's lines start from the corners' true positions. */
    if (!needs_clipping && !canvas->style->wireframe)
        return;
    for (int i = 0; i < polygon->count; i++) {
        const Triple position =
            to_eye_space(call, triple(call->item->mesh->vertices[indices[i]].position));
        ClipCorner *corner = &polygon->corners[i];
        *corner = (ClipCorner){position.x[0], position.y[0], position.z[0], corner->screen, i};
        if (!isfinite(corner->x + corner->y + corner->z))
            polygon->count = 0;
    }
    for (ClipPlane plane = 0; needs_clipping && plane < CLIP_PLANE_COUNT; plane++)
        clip_by(canvas, plane, polygon);
    for (int i = 0; i < polygon->count; i++)
        if (polygon->corners[i].screen.x == UNSNAPPED)
            polygon->corners[i].screen = project_corner(canvas, &polygon->corners[i]);
}
