#include "mesh/polygon.h"

#include "base/limits.h"
#include "mesh/box_tree.h"

#include <string.h>

/* The part of the polygon that remains during ear clipping. */
typedef struct Outline {
    const vec3s *corners;
    vec3s normal;
    uint16_t remaining[MK_MAX_POLYGON_CORNERS];
    size_t count;
    /* Marks each corner that is known not to be the tip of an ear. That changes only when one of
     * its neighbours goes, so the polygon needs about three searches of its corners for each. */
    bool is_blocked[MK_MAX_POLYGON_CORNERS];
    bool is_removed[MK_MAX_POLYGON_CORNERS];
    MkBoxTree tree; /* of all the corners; empty if there are so few that trying each is faster */
} Outline;

/* This is how often the marks may be cleared, in an outline that touches or crosses itself. */
enum { MAX_FRESH_STARTS = 8 };

enum { MOST_CORNERS_WITHOUT_TREE = 64 };

vec3s mk_polygon_normal(const vec3s *corners, size_t count) {
    vec3s normal = glms_vec3_zero();
    for (size_t i = 2; i < count; i++)
        normal = glms_vec3_add(normal, glms_vec3_cross(glms_vec3_sub(corners[i - 1], corners[0]),
                                                       glms_vec3_sub(corners[i], corners[0])));
    return normal;
}

/* `i` may run up to one lap past the last corner. */
static vec3s corner(const Outline *outline, size_t i) {
    return outline->corners[outline->remaining[i < outline->count ? i : i - outline->count]];
}

/* Returns a positive value if a, b and c wind the same way as the polygon. With floats, three
 * corners in a row could seem to turn one way in one test, and the other way in the next. */
static double turn(const Outline *outline, vec3s a, vec3s b, vec3s c) {
    const double u[] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    const double v[] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return (u[1] * v[2] - u[2] * v[1]) * outline->normal.x +
           (u[2] * v[0] - u[0] * v[2]) * outline->normal.y +
           (u[0] * v[1] - u[1] * v[0]) * outline->normal.z;
}

/* Floats do here, because a corner that they misjudge adds no visible area to a fan. */
static bool is_convex(const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        const vec3s corners[] = {corner(outline, i), corner(outline, i + 1),
                                 corner(outline, i + 2)};
        if (glms_vec3_dot(mk_polygon_normal(corners, 3), outline->normal) < 0)
            return false;
    }
    return true;
}

/* Removes the corner i + 1. */
static void remove_after(Outline *outline, size_t i) {
    uint16_t *remaining = outline->remaining;
    const size_t tip = (i + 1) % outline->count;
    outline->is_blocked[remaining[i]] = false;
    outline->is_blocked[remaining[(i + 2) % outline->count]] = false;
    outline->is_removed[remaining[tip]] = true;
    outline->count--;
    memmove(remaining + tip, remaining + tip + 1, (outline->count - tip) * sizeof *remaining);
}

/* Returns whether corner i + 1 repeats a neighbour, or is where the outline doubles back. Such a
 * corner encloses nothing, and hides which way the outline turns. */
static bool is_spike(const Outline *outline, size_t i) {
    const vec3s back = glms_vec3_sub(corner(outline, i), corner(outline, i + 1));
    const vec3s ahead = glms_vec3_sub(corner(outline, i + 2), corner(outline, i + 1));
    return glms_vec3_dot(back, ahead) >= 0 && glms_vec3_eq(glms_vec3_cross(back, ahead), 0);
}

/* Looks at `span` corners from i + 1 on, and at those that the removals bring together. */
static void remove_spikes(Outline *outline, size_t i, size_t span) {
    while (span > 0 && outline->count > 3) {
        i %= outline->count;
        if (is_spike(outline, i)) {
            remove_after(outline, i);
            i = (i < outline->count ? i : i - 1) + outline->count - 1;
            span++;
        } else {
            i++;
            span--;
        }
    }
}

typedef struct Triangle {
    const Outline *outline;
    vec3s corners[3];
} Triangle;

static double turn_from_side(const Triangle *triangle, size_t side, vec3s point) {
    return turn(triangle->outline, triangle->corners[side], triangle->corners[(side + 1) % 3],
                point);
}

static bool holds_corner(const void *context, uint32_t number) {
    const Triangle *triangle = context;
    const vec3s point = triangle->outline->corners[number];
    for (size_t side = 3; side-- > 0;)
        if (turn_from_side(triangle, side, point) < 0 ||
            glms_vec3_eqv(point, triangle->corners[side]))
            return false;
    return !triangle->outline->is_removed[number];
}

/* A box is outside if even its innermost point lies beyond one of the sides. */
static bool may_meet_box(const void *context, const MkBox *box) {
    const Triangle *triangle = context;
    for (size_t side = 3; side-- > 0;) {
        const vec3s inward = glms_vec3_cross(
            triangle->outline->normal,
            glms_vec3_sub(triangle->corners[(side + 1) % 3], triangle->corners[side]));
        const int innermost = (inward.x > 0) | (inward.y > 0) << 1 | (inward.z > 0) << 2;
        if (turn_from_side(triangle, side, mk_box_corner(*box, innermost)) < 0)
            return false;
    }
    return true;
}

/* Returns whether the triangle of corners i, i + 1 and i + 2 lies inside the polygon. */
static bool is_ear(const Outline *outline, size_t i) {
    const Triangle triangle = {
        outline, {corner(outline, i), corner(outline, i + 1), corner(outline, i + 2)}};
    if (turn_from_side(&triangle, 0, triangle.corners[2]) < 0)
        return false;
    if (outline->tree.nodes)
        return !mk_box_tree_any(&outline->tree, may_meet_box, holds_corner, &triangle);
    for (size_t other = 0; other < outline->count; other++)
        if (holds_corner(&triangle, outline->remaining[other]))
            return false;
    return true;
}

/* Moves `i` on to the next ear. Returns false if a whole lap finds none. */
static bool find_ear(Outline *outline, size_t *i) {
    for (size_t tried = 0; tried < outline->count; tried++) {
        const size_t tip = *i + 1 < outline->count ? *i + 1 : 0;
        bool *is_blocked = &outline->is_blocked[outline->remaining[tip]];
        if (!*is_blocked && is_ear(outline, *i))
            return true;
        *is_blocked = true;
        *i = tip;
    }
    return false;
}

/* An outline that crosses itself may have no ear. Its smallest corner then does the least harm. */
static size_t find_smallest_corner(const Outline *outline) {
    size_t smallest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < outline->count; i++) {
        const double area =
            fabs(turn(outline, corner(outline, i), corner(outline, i + 1), corner(outline, i + 2)));
        if (area < least) {
            least = area;
            smallest = i;
        }
    }
    return smallest;
}

static MkBox box_of_corner(const void *context, size_t number) {
    const vec3s *corners = context;
    return (MkBox){corners[number], corners[number]};
}

static void clip_ears(Outline *outline, uint32_t first, MkMeshBuilder *builder) {
    const size_t corner_count = outline->remaining[outline->count - 1] + 1U;
    const uint16_t *remaining = outline->remaining;
    int fresh_starts = 0;
    outline->tree = (MkBoxTree){0};
    /* If memory is short, the tree stays empty, which costs only time. */
    if (outline->count > MOST_CORNERS_WITHOUT_TREE)
        mk_box_tree_build(&outline->tree, corner_count, box_of_corner, outline->corners,
                          &(MkDiag){0});
    memset(outline->is_blocked, 0, corner_count);
    for (size_t i = 0; outline->count > 3;) {
        if (!find_ear(outline, &i)) {
            if (fresh_starts++ < MAX_FRESH_STARTS) {
                memset(outline->is_blocked, 0, corner_count);
                continue;
            }
            i = find_smallest_corner(outline);
        }
        mk_mesh_add_triangle(builder, first + remaining[i],
                             first + remaining[(i + 1) % outline->count],
                             first + remaining[(i + 2) % outline->count]);
        remove_after(outline, i);
        remove_spikes(outline, (i < outline->count ? i : i - 1) + outline->count - 1, 2);
        i = (i + 1) % outline->count;
    }
    mk_box_tree_free(&outline->tree);
}

static size_t count_repeats(const vec3s *corners, size_t count) {
    size_t repeats = glms_vec3_eqv(corners[0], corners[count - 1]);
    for (size_t i = 1; i < count; i++)
        repeats += glms_vec3_eqv(corners[i], corners[i - 1]);
    return repeats;
}

void mk_polygon_triangulate(const vec3s *corners, size_t count, uint32_t first,
                            MkMeshBuilder *builder) {
    Outline outline;
    outline.corners = corners;
    outline.count = count;
    if (count > 3) {
        outline.normal = mk_normalize(mk_polygon_normal(corners, count));
        for (size_t i = 0; i < count; i++)
            outline.remaining[i] = (uint16_t)i;
        memset(outline.is_removed, 0, count);
        remove_spikes(&outline, 0, count);
    }
    /* Without its spikes an outline may be convex, and yet a fan would join them to the rest. */
    if (count <= 3 ||
        (is_convex(&outline) && count - outline.count <= count_repeats(corners, count))) {
        for (uint32_t i = 2; i < count; i++)
            mk_mesh_add_triangle(builder, first, first + i - 1, first + i);
        return;
    }
    clip_ears(&outline, first, builder);
    mk_mesh_add_triangle(builder, first + outline.remaining[0], first + outline.remaining[1],
                         first + outline.remaining[2]);
}
