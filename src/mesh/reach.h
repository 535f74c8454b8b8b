/* Measures how far a mesh extends once a model matrix has placed it. The functions are inline
 * because framing calls them ten times for each part of each pose. */
#pragma once

#include "mesh/query.h"

/* Multiplies by the transpose of the model matrix. The mesh's furthest point along the result is
 * the one that lies furthest along `direction` once it is placed. */
static inline vec3s mk_local_query_direction(const mat4s *model, vec3s direction) {
    return mk_vec3(glms_vec3_dot(mk_column(model, 0), direction),
                   glms_vec3_dot(mk_column(model, 1), direction),
                   glms_vec3_dot(mk_column(model, 2), direction));
}

/* Returns the greatest dot product of `direction` with any point of the placed mesh. If `exact` is
 * false, returns a fast upper bound on it. */
static inline float mk_placed_reach(const MkMesh *mesh, const mat4s *model, vec3s direction,
                                    bool exact) {
    const vec3s local = mk_local_query_direction(model, direction);
    return glms_vec3_dot(mk_column(model, 3), direction) +
           (exact ? mk_mesh_reach(mesh, local) : mk_mesh_reach_bound(mesh, local));
}

/* Returns a box around the placed mesh. Its faces are at mk_placed_reach's upper bounds. */
static inline MkBox mk_placed_box(const MkMesh *mesh, const mat4s *model) {
    vec4s low = glms_vec4_zero();
    vec4s high = glms_vec4_zero();
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++) {
        const vec4s column = model->col[axis];
        if (mesh->is_sphere) {
            high = glms_vec4_add(high, glms_vec4_mul(column, column));
            continue;
        }
        const vec4s from = glms_vec4_scale(column, mesh->bounds.min.raw[axis]);
        const vec4s to = glms_vec4_scale(column, mesh->bounds.max.raw[axis]);
        low = glms_vec4_add(low, glms_vec4_minv(from, to));
        high = glms_vec4_add(high, glms_vec4_maxv(from, to));
    }
    if (mesh->is_sphere) {
        high = glms_vec4_sqrt(high);
        low = glms_vec4_negate(high);
    }
    return (MkBox){glms_vec3(glms_vec4_add(model->col[3], low)),
                   glms_vec3(glms_vec4_add(model->col[3], high))};
}

/* Returns the point of the placed mesh that lies furthest along `direction`. */
static inline vec3s mk_placed_extreme(const MkMesh *mesh, const mat4s *model, vec3s direction) {
    return mk_transform_point(model,
                              mk_mesh_extreme(mesh, mk_local_query_direction(model, direction)));
}

/* Returns an upper bound on the distance from `point` to any point of the placed mesh. It is exact
 * for a box or a uniformly scaled sphere, and close for other shapes. */
static inline float mk_placed_farthest(const MkMesh *mesh, const mat4s *model, vec3s point) {
    if (mesh->is_sphere)
        return glms_vec3_distance(point, mk_column(model, 3)) + mk_max_stretch(model);
    float farthest = 0;
    for (int corner = 0; corner < 8; corner++)
        farthest = fmaxf(
            farthest, glms_vec3_distance(
                          point, mk_transform_point(model, mk_box_corner(mesh->bounds, corner))));
    return farthest;
}
