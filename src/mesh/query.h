/* Geometric questions about a mesh, in its own space. The sphere answers as a true sphere. */
#pragma once

#include "mesh/mesh.h"

/* The greatest dot product of `direction` with any point of the mesh. */
float mk_mesh_reach(const MkMesh *mesh, vec3s direction);

/* The point that has it. */
vec3s mk_mesh_extreme(const MkMesh *mesh, vec3s direction);

/* The reach of its bounding box: never less, and quick. */
static inline float mk_mesh_reach_bound(const MkMesh *mesh, vec3s direction) {
    if (mesh->is_sphere)
        return glms_vec3_norm(direction);
    const int corner = (direction.x > 0) | (direction.y > 0) << 1 | (direction.z > 0) << 2;
    return glms_vec3_dot(mk_box_corner(mesh->bounds, corner), direction);
}

/* Whether the surface crosses from + t * span, for t between 0 and 1. */
bool mk_mesh_crosses(const MkMesh *mesh, vec3s from, vec3s span);

/* The same for one triangle. The weights are its corners' shares in the point that is crossed. */
bool mk_triangle_crossing(const vec3s corners[3], vec3s from, vec3s span, vec3s *weights);

/* Whether the point is inside the mesh, once that is enlarged by a factor about its centre. */
bool mk_mesh_contains(const MkMesh *mesh, vec3s point, float enlargement);
