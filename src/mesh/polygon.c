#include "mesh/polygon.h"

#include "base/limits.h"

#include <string.h>

/* The part of the polygon that remains during ear clipping. */
typedef struct Outline {
    const vec3s *corners;
    vec3s normal;
    uint16_t remaining[MK_MAX_POLYGON_CORNERS];
    size_t count;
} Outline;

vec3s mk_polygon_normal(const vec3s *corners, size_t count) {
    vec3s normal = glms_vec3_zero();
    for (size_t i = 2; i < count; i++)
        normal = glms_vec3_add(normal, glms_vec3_cross(glms_vec3_sub(corners[i - 1], corners[0]),
                                                       glms_vec3_sub(corners[i], corners[0])));
    return normal;
}

static vec3s corner(const Outline *outline, size_t i) {
    return outline->corners[outline->remaining[i % outline->count]];
}

/* Returns a positive value if a, b and c wind the same way as the polygon. */
static float turn(const Outline *outline, vec3s a, vec3s b, vec3s c) {
    return glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)),
                         outline->normal);
}

static bool is_convex(const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        if (turn(outline, corner(outline, i), corner(outline, i + 1), corner(outline, i + 2)) < 0)
            return false;
    return true;
}

/* Returns whether the triangle of corners i, i + 1 and i + 2 lies inside the polygon. */
static bool is_ear(const Outline *outline, size_t i) {
    const vec3s a = corner(outline, i);
    const vec3s b = corner(outline, i + 1);
    const vec3s c = corner(outline, i + 2);
    if (turn(outline, a, b, c) < 0)
        return false;
    for (size_t other = i + 3; other < i + outline->count; other++) {
        const vec3s p = corner(outline, other);
        if (turn(outline, c, a, p) >= 0 && turn(outline, a, b, p) >= 0 &&
            turn(outline, b, c, p) >= 0 && !glms_vec3_eqv(p, a) && !glms_vec3_eqv(p, b) &&
            !glms_vec3_eqv(p, c))
            return false;
    }
    return true;
}

static void clip_ears(Outline *outline, uint32_t first, MkMeshBuilder *builder) {
    /* An outline that crosses itself may have no ear. The budget bounds the search for one. */
    size_t budget = outline->count * 32;
    for (size_t i = 0; outline->count > 3 && budget > 0; i = (i + 1) % outline->count, budget--) {
        if (!is_ear(outline, i))
            continue;
        const size_t tip = (i + 1) % outline->count;
        uint16_t *remaining = outline->remaining;
        mk_mesh_add_triangle(builder, first + remaining[i], first + remaining[tip],
                             first + remaining[(i + 2) % outline->count]);
        outline->count--;
        memmove(remaining + tip, remaining + tip + 1, (outline->count - tip) * sizeof *remaining);
    }
}

void mk_polygon_triangulate(const vec3s *corners, size_t count, uint32_t first,
                            MkMeshBuilder *builder) {
    Outline outline;
    outline.corners = corners;
    outline.normal = glms_vec3_normalize(mk_polygon_normal(corners, count));
    outline.count = count;
    for (size_t i = 0; i < count; i++)
        outline.remaining[i] = (uint16_t)i;
    if (count > 3 && !is_convex(&outline))
        clip_ears(&outline, first, builder);
    for (size_t i = 2; i < outline.count; i++)
        mk_mesh_add_triangle(builder, first + outline.remaining[0],
                             first + outline.remaining[i - 1], first + outline.remaining[i]);
}
