#include "mesh/deform.h"

#include "base/hash.h"

#include <string.h>

static void add_target(const MkMorphTarget *target, float weight, MkVertex *vertices) {
    for (size_t i = 0; i < target->deltas.count; i++) {
        const MkMorphDelta *delta = &target->deltas.items[i];
        MkVertex *vertex = &vertices[delta->vertex];
        vertex->position = mk_along(vertex->position, delta->position, weight);
        vertex->normal = mk_along(vertex->normal, delta->normal, weight);
    }
}

static inline vec4s add_scaled(vec4s sum, vec4s vector, float factor) {
    return glms_vec4_add(sum, glms_vec4_scale(vector, factor));
}

/* The columns are named one by one, so that the compiler keeps the sum in registers. */
static inline mat4s blend_bones(const MkDeformer *deformer, const mat4s *bones, size_t vertex) {
    const uint32_t first = deformer->first_influences.items[vertex];
    const uint32_t end = deformer->first_influences.items[vertex + 1];
    if (first == end)
        return bones[deformer->bones.count];
    mat4s sum = GLMS_MAT4_ZERO_INIT;
    for (uint32_t i = first; i < end; i++) {
        const MkInfluence influence = deformer->influences.items[i];
        const vec4s *columns = bones[influence.bone].col;
        sum.col[0] = add_scaled(sum.col[0], columns[0], influence.weight);
        sum.col[1] = add_scaled(sum.col[1], columns[1], influence.weight);
        sum.col[2] = add_scaled(sum.col[2], columns[2], influence.weight);
        sum.col[3] = add_scaled(sum.col[3], columns[3], influence.weight);
    }
    return sum;
}

/* Multiplies by the cofactors, which keep a normal at right angles to the surface under any
 * scaling, and turn it round with a mirrored surface's winding. */
static inline vec3s transform_normal(const mat4s *matrix, vec3s normal) {
    const vec3s x = mk_column(matrix, 0);
    const vec3s y = mk_column(matrix, 1);
    const vec3s z = mk_column(matrix, 2);
    vec3s result = glms_vec3_scale(glms_vec3_cross(y, z), normal.x);
    result = mk_along(result, glms_vec3_cross(z, x), normal.y);
    return mk_normalize(mk_along(result, glms_vec3_cross(x, y), normal.z));
}

/* cglm's product of a matrix and a vector is avoided, because it is fused on some processors. */
static void skin(const MkMesh *rest, const mat4s *bones, MkVertex *vertices) {
    for (size_t i = 0; i < rest->vertex_count; i++) {
        const mat4s matrix = blend_bones(rest->deformer, bones, i);
        const vec3s from = vertices[i].position;
        vec4s to = add_scaled(matrix.col[3], matrix.col[0], from.x);
        to = add_scaled(add_scaled(to, matrix.col[1], from.y), matrix.col[2], from.z);
        vertices[i].position = glms_vec3(to);
        vertices[i].normal = transform_normal(&matrix, vertices[i].normal);
    }
}

void mk_shade_flat(MkVertex corners[3]) {
    const vec3s first = mk_normalize(glms_vec3_sub(corners[1].position, corners[0].position));
    const vec3s second = mk_normalize(glms_vec3_sub(corners[2].position, corners[0].position));
    corners[0].normal = corners[1].normal = corners[2].normal =
        mk_normalize(glms_vec3_cross(first, second));
}

uint64_t mk_deformed_hash(const MkMesh *rest, MkDeformation deformation) {
    const MkDeformer *deformer = rest->deformer;
    const size_t matrices = deformation.bones ? deformer->bones.count + 1 : 0;
    return mk_hash_bytes(
        mk_hash_bytes(rest->hash, deformation.weights, deformer->targets.count * sizeof(float)),
        deformation.bones, matrices * sizeof(mat4s));
}

MkMesh mk_mesh_deform(const MkMesh *rest, MkDeformation deformation, MkVertex *storage) {
    const MkDeformer *deformer = rest->deformer;
    MkMesh mesh = *rest;
    mesh.rest = rest;
    mesh.vertices = memcpy(storage, rest->vertices, rest->vertex_count * sizeof *storage);
    mesh.hash = mk_deformed_hash(rest, deformation);
    for (size_t i = 0; i < deformer->targets.count; i++)
        if (deformation.weights[i] != 0)
            add_target(&deformer->targets.items[i], deformation.weights[i], storage);
    if (deformation.bones)
        skin(rest, deformation.bones, storage);
    for (size_t i = 0; i < deformer->flat_triangles.count; i++)
        mk_shade_flat(&storage[deformer->flat_triangles.items[i]]);
    mk_mesh_compute_bounds(&mesh);
    return mesh;
}

const MkInfluence *mk_heaviest_influence(const MkDeformer *deformer, size_t vertex) {
    const MkInfluence *heaviest = NULL;
    for (uint32_t i = deformer->first_influences.items[vertex];
         i < deformer->first_influences.items[vertex + 1]; i++)
        if (!heaviest || deformer->influences.items[i].weight > heaviest->weight)
            heaviest = &deformer->influences.items[i];
    return heaviest;
}
