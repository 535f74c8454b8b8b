/* Ray-casts ellipsoids. The set-up is in doubles, because it subtracts numbers as large as the
 * eye's distance. */
#pragma once

#include "base/double_vector.h"
#include "render/cpu/canvas.h"

/* Holds the rows of the matrix from eye space to the sphere's own. */
typedef struct Inverse {
    MkDoubleVector rows[3];
} Inverse;

static Inverse inverse_of(const vec3s columns[3]) {
    Inverse inverse;
    for (int i = 0; i < 3; i++)
        inverse.rows[i] = mk_double_cross(mk_double_vector(columns[(i + 1) % 3]),
                                          mk_double_vector(columns[(i + 2) % 3]));
    const double factor = 1 / mk_double_dot(inverse.rows[0], mk_double_vector(columns[0]));
    for (int i = 0; i < 3; i++)
        inverse.rows[i] = mk_double_scale(inverse.rows[i], factor);
    return inverse;
}

static MkDoubleVector to_own_space(const Inverse *inverse, MkDoubleVector v) {
    return (MkDoubleVector){mk_double_dot(inverse->rows[0], v), mk_double_dot(inverse->rows[1], v),
                            mk_double_dot(inverse->rows[2], v)};
}

/* The rays of all samples, in the sphere's space. Under perspective these are their directions, and
 * otherwise their origins. */
typedef struct Rays {
    MkDoubleVector per_x, per_y, constant;
} Rays;

static Plane plane_along(const Rays *rays, MkDoubleVector direction, double factor) {
    return (Plane){(float)(mk_double_dot(rays->per_x, direction) * factor),
                   (float)(mk_double_dot(rays->per_y, direction) * factor),
                   (float)(mk_double_dot(rays->constant, direction) * factor)};
}

/* `middle` is a sample near the ellipsoid, and must not depend on the band. */
static Ellipsoid set_up_ellipsoid(const Canvas *canvas, const Call *call, const int middle[2]) {
    const Inverse inverse = inverse_of(call->model_view);
    const MkDoubleVector centre = mk_double_vector(call->model_view[3]);
    const double x = (middle[0] - (double)canvas->offset.x) / canvas->scale.x;
    const double y = (middle[1] - (double)canvas->offset.y) / canvas->scale.y;
    const bool is_perspective = canvas->is_perspective;
    const Rays rays = {
        to_own_space(&inverse, (MkDoubleVector){1.0 / canvas->scale.x, 0, 0}),
        to_own_space(&inverse, (MkDoubleVector){0, 1.0 / canvas->scale.y, 0}),
        to_own_space(&inverse, is_perspective
                                   ? (MkDoubleVector){x, y, -1}
                                   : (MkDoubleVector){x - centre.x, y - centre.y, -centre.z})};
    const MkDoubleVector eye = to_own_space(&inverse, is_perspective ? mk_double_scale(centre, -1)
                                                                     : (MkDoubleVector){0, 0, 1});
    const double distance = sqrt(mk_double_dot(eye, eye));
    const double height = is_perspective ? 1 / distance : 0;
    const double radius = sqrt(1 - height * height);

    MkDoubleVector axes[3] = {[2] = mk_double_scale(eye, 1 / distance)};
    axes[0] = mk_double_cross(axes[2], fabs(axes[2].y) < 0.7 ? (MkDoubleVector){0, 1, 0}
                                                             : (MkDoubleVector){1, 0, 0});
    axes[0] = mk_double_scale(axes[0], radius / sqrt(mk_double_dot(axes[0], axes[0])));
    axes[1] = mk_double_cross(axes[2], axes[0]);
    const Plane nearness =
        plane_along(&rays, axes[2], 1 / (is_perspective ? height - distance : distance));
    Ellipsoid ellipsoid = {middle[0],
                           middle[1],
                           {plane_along(&rays, axes[0], 1 / (radius * radius)),
                            plane_along(&rays, axes[1], 1 / (radius * radius))},
                           .divisor = is_perspective ? nearness : (Plane){.constant = 1},
                           .nearness = nearness,
                           .nearness_per_height = (float)((is_perspective ? 1 : -1) / distance),
                           .height_sign = call->cull == MK_CULL_FRONT ? -1 : 1,
                           .circle_height = (float)height};
    for (int i = 0; i < 3; i++)
        ellipsoid.axes[i] = mk_vec3((float)axes[i].x, (float)axes[i].y, (float)axes[i].z);
    return ellipsoid;
}

INLINE Floats value_of(Plane plane, Points at) {
    return at.x * plane.per_x + (at.y * plane.per_y + plane.constant);
}

typedef struct Crossing {
    Points at; /* measured from the ellipsoid's own sample */
    Floats across[2], divisor;
    Floats squared_height; /* negative where the ray misses */
} Crossing;

INLINE Crossing crossing_at(const Ellipsoid *ellipsoid, Points at) {
    const Floats a = value_of(ellipsoid->across[0], at);
    const Floats b = value_of(ellipsoid->across[1], at);
    const Floats divisor = value_of(ellipsoid->divisor, at);
    return (Crossing){at, {a, b}, divisor, divisor * divisor - (a * a + b * b)};
}

INLINE Crossing crossing_of_samples(const Ellipsoid *ellipsoid, Points samples) {
    return crossing_at(ellipsoid,
                       (Points){samples.x - (float)ellipsoid->x, samples.y - (float)ellipsoid->y});
}

INLINE Mask is_hit(const Crossing *crossing) {
    return (crossing->squared_height >= 0) & (crossing->divisor > 0);
}

INLINE Floats height_at(const Ellipsoid *ellipsoid, const Crossing *crossing) {
    return square_root(positive(crossing->squared_height)) * ellipsoid->height_sign;
}

INLINE Floats nearness_at(const Ellipsoid *ellipsoid, const Crossing *crossing) {
    return value_of(ellipsoid->nearness, crossing->at) +
           height_at(ellipsoid, crossing) * ellipsoid->nearness_per_height;
}

/* A depth is nearness * factor + constant. */
typedef struct DepthRule {
    float factor, constant;
} DepthRule;

INLINE DepthRule depth_rule(const Canvas *canvas) {
    return canvas->is_perspective ? (DepthRule){canvas->offset.z, -canvas->scale.z}
                                  : (DepthRule){-canvas->scale.z, canvas->offset.z};
}

INLINE Floats depth_by(DepthRule rule, Floats nearness) {
    return nearness * rule.factor + rule.constant;
}

INLINE Triple position_at(const Canvas *canvas, Points samples, Floats nearness) {
    const Points ray = rays_through(canvas, samples);
    const Floats w = canvas->is_perspective ? 1 / nearness : floats(1);
    return (Triple){ray.x * w, ray.y * w, canvas->is_perspective ? -w : -nearness};
}

/* Returns a multiple of the point on the unit sphere. */
INLINE Triple direction_at(const Ellipsoid *ellipsoid, const Crossing *crossing) {
    return transform(ellipsoid->axes, (Triple){crossing->across[0], crossing->across[1],
                                               crossing->divisor * ellipsoid->circle_height +
                                                   height_at(ellipsoid, crossing)});
}

/* Finds the same texture coordinates as the sphere's mesh has. */
static Points uv_on_sphere(const Ellipsoid *ellipsoid, Points at) {
    const Crossing crossing = crossing_at(ellipsoid, at);
    const Triple point = direction_at(ellipsoid, &crossing);
    return (Points){0.5F + turns_of(point.x, point.z),
                    1 - 2 * turns_of(square_root(point.x * point.x + point.z * point.z), point.y)};
}

static Coordinates coordinates_on_sphere(const Ellipsoid *ellipsoid, Points at) {
    const Points here = uv_on_sphere(ellipsoid, at);
    Coordinates uv = {.u = here.x, .v = here.y};
    for (int axis = 0; axis < 2; axis++) {
        const Points next =
            uv_on_sphere(ellipsoid, (Points){at.x + (float)(1 - axis), at.y + (float)axis});
        /* Longitude wraps round at the back, so that jump is removed. */
        uv.du[axis] = next.x - here.x - to_floats(rounded(next.x - here.x));
        uv.dv[axis] = next.y - here.y;
    }
    return uv;
}

INLINE void find_ellipsoid_surface(const Canvas *canvas, const Call *call, Points samples,
                                   Needs needs, Surface *surface) {
    const Ellipsoid *ellipsoid = &call->ellipsoid;
    const Crossing crossing = crossing_of_samples(ellipsoid, samples);
    surface->position = position_at(canvas, samples, nearness_at(ellipsoid, &crossing));
    /* The divisor is as small as the ellipsoid is far, so it is taken out of the normal. */
    surface->normal = transform(call->normal_matrix, scale(direction_at(ellipsoid, &crossing),
                                                           w_of(canvas, surface->position)));
    surface->is_back = ints(call->cull == MK_CULL_FRONT ? -1 : 0);
    if (needs.steps)
        surface->steps[0] = surface->steps[1] = grey(floats(0));
    if (needs.uv)
        surface->uv[0] = surface->uv[1] = coordinates_on_sphere(ellipsoid, crossing.at);
}
