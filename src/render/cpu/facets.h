/* Ray-casts the same triangles as the built-in sphere's mesh has. For a tiny sphere that is far
 * quicker than sorting 960 of them. Each function follows its namesake in
 * render/gl/shaders/facets.glsl, which explains it. */
#pragma once

#include "render/cpu/ellipsoid.h"

#define HALF_SINE 0.0980171403F
#define HALF_COSINE 0.9951847267F

INLINE Points choose_points(Mask mask, Points yes, Points no) {
    return (Points){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}

INLINE Points points(float x, float y) {
    return (Points){floats(x), floats(y)};
}

INLINE Points side_towards(Floats x, Floats y) {
    const Floats high = most(magnitude(x), magnitude(y));
    const Floats low = least(magnitude(x), magnitude(y));
    const Points first =
        choose_points(low > 0.1989123674F * high, points(0.9569403357F, 0.2902846773F),
                      points(HALF_COSINE, HALF_SINE));
    const Points last =
        choose_points(low > 0.6681786379F * high, points(0.7730104534F, 0.6343932842F),
                      points(0.8819212643F, 0.4713967368F));
    Points side = choose_points(low > 0.4142135624F * high, last, first);
    side = choose_points(magnitude(x) < magnitude(y), (Points){side.y, side.x}, side);
    return (Points){negated_where(x < 0, side.x), negated_where(y < 0, side.y)};
}

/* Where a ray meets the facets. */
typedef struct Facet {
    Mask is_met;
    Triple point;
    Points slice, stack;
    Floats nearness;
} Facet;

/* A lane that has finished stands still, so it does not matter how long the others take. */
INLINE Facet meet_facets(const Ellipsoid *ellipsoid, const Crossing *crossing) {
    const float k = ellipsoid->circle_height;
    const Triple from = scale(direction_at(ellipsoid, crossing),
                              1 / (crossing->divisor + k * height_at(ellipsoid, crossing)));
    const Triple direction = subtract(scale(from, floats(k)), triple(ellipsoid->axes[2]));
    Floats t = floats(0);
    Facet facet;
    Mask goes_on = is_hit(crossing);
    for (int step = 1;; step++) {
        facet.point = along(from, direction, t);
        facet.slice = side_towards(facet.point.x, facet.point.z);
        const Points outwards = {facet.slice.x * (1 / HALF_COSINE),
                                 facet.slice.y * (1 / HALF_COSINE)};
        const Floats radius = facet.point.x * outwards.x + facet.point.z * outwards.y;
        facet.stack = side_towards(radius, facet.point.y);
        const Floats height = radius * facet.stack.x + facet.point.y * facet.stack.y - HALF_COSINE;
        const Floats slope = (direction.x * outwards.x + direction.z * outwards.y) * facet.stack.x +
                             direction.y * facet.stack.y;
        facet.is_met = is_hit(crossing) & (height < 2e-6F);
        goes_on &= ~facet.is_met & (slope < 0);
        if (!bits_of(goes_on) || step == 12)
            break;
        t = choose(goes_on, t - height / slope, t);
    }
    const Floats nearness = nearness_at(ellipsoid, crossing);
    facet.nearness = k > 0 ? nearness / (1 + k * t) : nearness - t * ellipsoid->nearness_per_height;
    return facet;
}

static Triple facet_normal(const Call *call, const Facet *facet) {
    const Triple point = facet->point;
    const Points slice = facet->slice;
    const Points stack = facet->stack;
    const Points upper = {HALF_COSINE * stack.x - HALF_SINE * stack.y,
                          HALF_COSINE * stack.y + HALF_SINE * stack.x};
    const Points lower = {HALF_COSINE * stack.x + HALF_SINE * stack.y,
                          HALF_COSINE * stack.y - HALF_SINE * stack.x};
    const Floats radius = (point.x * slice.x + point.z * slice.y) * (1 / HALF_COSINE);
    const Floats drop = 0.5F + (radius * stack.y - point.y * stack.x) * (0.5F / HALF_SINE);
    const Floats reach = 0.5F * ((point.x * slice.y - point.z * slice.x) * (1 / HALF_SINE) +
                                 mix(upper.x, lower.x, drop));

    const Floats beyond = reach - lower.x * drop;
    const Mask above = (upper.x > 0.1F) & ((beyond > 0) | (lower.x < 0.1F));
    const Points rings[] = {upper, lower, choose_points(above, upper, lower)};
    const Floats third = magnitude(beyond) / rings[2].x;
    const Floats weights[] = {1 - drop - choose(above, third, floats(0)),
                              drop - choose(above, floats(0), third), third};
    const Floats sines[] = {floats(-HALF_SINE), floats(HALF_SINE),
                            negated_where(~above, floats(HALF_SINE))};
    Triple normal = grey(floats(0));
    for (int i = 0; i < 3; i++) {
        const Triple corner = {rings[i].x * (HALF_COSINE * slice.x + sines[i] * slice.y),
                               rings[i].y,
                               rings[i].x * (HALF_COSINE * slice.y - sines[i] * slice.x)};
        normal = along(normal, unit(transform(call->normal_matrix, corner)), weights[i]);
    }
    return normal;
}

/* A sphere that is drawn like this has no maps, and shows its outside. */
static void find_facet_surface(const Canvas *canvas, const Call *call, Points samples,
                               Surface *surface) {
    const Crossing crossing = crossing_of_samples(&call->ellipsoid, samples);
    const Facet facet = meet_facets(&call->ellipsoid, &crossing);
    surface->position = position_at(canvas, samples, facet.nearness);
    surface->normal = facet_normal(call, &facet);
    surface->is_back = ints(0);
}
