#include "mesh/deform.h"

#include "base/hash.h"
#include "mesh/vertex_kernels.h"

#include <string.h>

static void add_target(const MkMorphTarget *target, float weight, MkVertex *vertices) {
    for (size_t i = 0; i < target->deltas.count; i++) {
        const MkMorphDelta *delta = &target->deltas.items[i];
        MkVertex *vertex = &vertices[delta->vertex];
        vertex->position = mk_along(vertex->position, delta->position, weight);
        vertex->normal = mk_along(vertex->normal, delta->normal, weight);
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

bool mk_mesh_deform(const MkMesh *rest, MkDeformation deformation, MkVertex *storage,
                    MkMesh *mesh) {
    const MkDeformer *deformer = rest->deformer;
    const size_t count = rest->vertex_count;
    *mesh = *rest;
    mesh->rest = rest;
    mesh->vertices = storage;
    mesh->hash = mk_deformed_hash(rest, deformation);
    const MkVertex *unskinned = deformation.bones
                                    ? rest->vertices
                                    : memcpy(storage, rest->vertices, count * sizeof *storage);
    for (size_t i = 0; i < deformer->targets.count; i++) {
        if (deformation.weights[i] == 0)
            continue;
        if (unskinned != storage)
            unskinned = memcpy(storage, rest->vertices, count * sizeof *storage);
        add_target(&deformer->targets.items[i], deformation.weights[i], storage);
    }
    if (deformation.bones)
        mk_kernel(mk_skin_vertices)(deformer, deformation.bones, unskinned, count, storage);
    for (size_t i = 0; i < deformer->flat_triangles.count; i++)
        mk_shade_flat(&storage[deformer->flat_triangles.items[i]]);
    return mk_kernel(mk_find_bounds)(storage, count, &mesh->bounds);
}
