/* How far a placed mesh reaches. Framing asks this ten times for each part of each pose, so it is
 * inline. */
#pragma once

#include "mesh/query.h"

/* The direction in the mesh's own space that ranks its points as `direction` ranks the placed ones.
 */
static inline vec3s mk_pull_back(const mat4s *model, vec3s direction) {
    return mk_vec3(glms_vec3_dot(mk_column(model, 0), direction),
                   glms_vec3_dot(mk_column(model, 1), direction),
                   glms_vec3_dot(mk_column(model, 2), direction));
}

/* Along `direction`: exactly, or as a quick upper bound. */
static inline float mk_placed_reach(const MkMesh *mesh, const mat4s *model, vec3s direction,
                                    bool exact) {
    const vec3s local = mk_pull_back(model, direction);
    return glms_vec3_dot(mk_column(model, 3), direction) +
           (exact ? mk_mesh_reach(mesh, local) : mk_mesh_reach_bound(mesh, local));
}

/* The point of it that reaches furthest. */
static inline vec3s mk_placed_extreme(const MkMesh *mesh, const mat4s *model, vec3s direction) {
    return mk_transform_point(model, mk_mesh_extreme(mesh, mk_pull_back(model, direction)));
}

/* From a point: exact for a box or a round ball, and close for the rest. */
static inline float mk_placed_farthest(const MkMesh *mesh, const mat4s *model, vec3s point) {
    if (mesh->is_sphere)
        return glms_vec3_distance(point, mk_column(model, 3)) + mk_most_stretch(model);
    float farthest = 0;
    for (int corner = 0; corner < 8; corner++)
        farthest = fmaxf(
            farthest, glms_vec3_distance(
                          point, mk_transform_point(model, mk_box_corner(mesh->bounds, corner))));
    return farthest;
}
