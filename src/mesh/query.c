#include "mesh/query.h"

#include "mesh/vertex_kernels.h"

vec3s mk_mesh_extreme(const MkMesh *mesh, vec3s direction) {
    return mesh->is_sphere
               ? mk_normalize(direction)
               : mk_kernel(mk_find_extreme)(mesh->vertices, mesh->vertex_count, direction);
}

float mk_mesh_reach(const MkMesh *mesh, vec3s direction) {
    return mesh->is_sphere ? glms_vec3_norm(direction)
                           : glms_vec3_dot(mk_mesh_extreme(mesh, direction), direction);
}

static bool crosses_sphere(vec3s from, vec3s span) {
    const float length2 = glms_vec3_norm2(span);
    const float closest = -glms_vec3_dot(from, span) / length2;
    const float inside = 1 - glms_vec3_norm2(mk_along(from, span, closest));
    if (!(inside > 0))
        return false;
    const float half = sqrtf(inside / length2);
    return (closest - half > 0 && closest - half < 1) || (closest + half > 0 && closest + half < 1);
}

bool mk_segment_meets_box(MkBox box, vec3s from, vec3s span) {
    float enter = 0;
    float leave = 1;
    for (int i = 0; i < 3; i++) {
        if (span.raw[i] == 0) {
            if (from.raw[i] < box.min.raw[i] || from.raw[i] > box.max.raw[i])
                return false;
            continue;
        }
        const float a = (box.min.raw[i] - from.raw[i]) / span.raw[i];
        const float b = (box.max.raw[i] - from.raw[i]) / span.raw[i];
        enter = glm_max(enter, glm_min(a, b));
        leave = glm_min(leave, glm_max(a, b));
    }
    return enter <= leave;
}

bool mk_triangle_crossing(const vec3s corners[3], vec3s from, vec3s span, vec3s *weights) {
    const vec3s a = corners[0];
    const vec3s ab = glms_vec3_sub(corners[1], a);
    const vec3s ac = glms_vec3_sub(corners[2], a);
    const vec3s offset = glms_vec3_sub(from, a);
    const vec3s p = glms_vec3_cross(span, ac);
    const float determinant = glms_vec3_dot(ab, p);
    if (determinant == 0)
        return false;
    const float u = glms_vec3_dot(offset, p) / determinant;
    const float tolerance = 1e-5F; /* so that no segment slips between two triangles */
    if (u < -tolerance || u > 1 + 2 * tolerance)
        return false;
    const vec3s q = glms_vec3_cross(offset, ab);
    const float v = glms_vec3_dot(span, q) / determinant;
    const float t = glms_vec3_dot(ac, q) / determinant;
    *weights = mk_vec3(1 - u - v, u, v);
    return v >= -tolerance && u + v <= 1 + tolerance && t > 0 && t < 1;
}

float mk_share_of_crossing(const vec3s corners[3], vec3s weights, vec3s from, vec3s span) {
    vec3s offset = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        offset = mk_along(offset, glms_vec3_sub(corners[i], from), weights.raw[i]);
    return glms_vec3_dot(offset, span) / glms_vec3_norm2(span);
}

bool mk_mesh_triangle_crosses(const MkMesh *mesh, size_t number, vec3s from, vec3s span) {
    const uint32_t *triangle = &mesh->indices[3 * number];
    const vec3s corners[] = {mesh->vertices[triangle[0]].position,
                             mesh->vertices[triangle[1]].position,
                             mesh->vertices[triangle[2]].position};
    vec3s weights;
    return mk_triangle_crossing(corners, from, span, &weights);
}

bool mk_mesh_crosses(const MkMesh *mesh, vec3s from, vec3s span) {
    if (mesh->is_sphere)
        return crosses_sphere(from, span);
    if (!mk_segment_meets_box(mesh->bounds, from, span))
        return false;
    for (size_t i = 0; i < mesh->index_count / 3; i++)
        if (mk_mesh_triangle_crosses(mesh, i, from, span))
            return true;
    return false;
}

/* The direction is oblique so that the ray is unlikely to hit an edge. */
MkSegment mk_mesh_exit_ray(const MkMesh *mesh, vec3s point, float enlargement) {
    const vec3s centre = mk_box_centre(mesh->bounds);
    return (MkSegment){mk_along(centre, glms_vec3_sub(point, centre), 1 / enlargement),
                       glms_vec3_scale(mk_vec3(0.5377F, 1.3191F, 0.7213F),
                                       glms_vec3_distance(mesh->bounds.min, mesh->bounds.max))};
}

bool mk_mesh_contains(const MkMesh *mesh, vec3s point, float enlargement) {
    if (mesh->is_sphere)
        return glms_vec3_norm(point) <= enlargement;
    const MkSegment ray = mk_mesh_exit_ray(mesh, point, enlargement);
    if (!mk_segment_meets_box(mesh->bounds, ray.from, glms_vec3_zero()))
        return false;
    /* A ray from inside crosses the surface an odd number of times. */
    bool inside = false;
    for (size_t i = 0; i < mesh->index_count / 3; i++)
        inside ^= mk_mesh_triangle_crosses(mesh, i, ray.from, ray.span);
    return inside;
}
