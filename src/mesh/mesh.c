#include "mesh/mesh.h"

#include "base/hash.h"
#include "base/memory.h"

static void free_deformer(MkDeformer *deformer) {
    if (!deformer)
        return;
    for (size_t i = 0; i < deformer->targets.count; i++)
        mk_array_free(&deformer->targets.items[i].deltas);
    mk_array_free(&deformer->targets);
    mk_array_free(&deformer->bones);
    mk_array_free(&deformer->influences);
    mk_array_free(&deformer->first_influences);
    mk_array_free(&deformer->heaviest_bones);
    mk_array_free(&deformer->flat_triangles);
    free(deformer);
}

void mk_mesh_free(MkMesh *mesh) {
    if (!mesh)
        return;
    free(mesh->storage[0]);
    free(mesh->storage[1]);
    free(mesh->submeshes);
    free(mesh->colors);
    free(mesh->second_uvs);
    free_deformer(mesh->deformer);
    free(mesh);
}

uint32_t mk_mesh_add_vertex(MkMeshBuilder *builder, vec3s position, vec3s normal, vec2s uv) {
    /* Adding zero turns -0 into 0, so that equal vertices have equal bytes. */
    const MkVertex vertex = {glms_vec3_adds(position, 0), glms_vec3_adds(normal, 0),
                             glms_vec2_adds(uv, 0)};
    const size_t index = builder->vertices.count;
    mk_array_push(&builder->vertices, vertex);
    return (uint32_t)index;
}

void mk_mesh_add_triangle(MkMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t triangle[] = {a, b, c};
    mk_array_append(&builder->indices, triangle, 3);
}

void mk_mesh_builder_free(MkMeshBuilder *builder) {
    mk_array_free(&builder->vertices);
    mk_array_free(&builder->indices);
}

static bool same_vertex(const MkVertex *a, const MkVertex *b) {
    return glms_vec3_eqv(a->position, b->position) && glms_vec3_eqv(a->normal, b->normal) &&
           glms_vec2_eqv(a->uv, b->uv);
}

/* Keeps one copy of each vertex in use, in order of first use, which also suits a vertex cache. */
static bool weld(MkMesh *mesh, const MkVertex *unwelded, size_t unwelded_count, MkDiag *diag) {
    uint32_t *indices = mesh->storage[1];
    size_t slot_count = 16;
    while (slot_count < unwelded_count * 2)
        slot_count *= 2;
    uint32_t *slots = mk_alloc(slot_count, sizeof *slots, diag); /* an index plus one, or 0 */
    MkVertex *vertices = slots ? mk_alloc(unwelded_count, sizeof *vertices, diag) : NULL;
    for (size_t i = 0; vertices && i < mesh->index_count; i++) {
        const MkVertex *vertex = &unwelded[indices[i]];
        size_t slot = mk_hash_bytes(0, vertex, sizeof *vertex) & (slot_count - 1);
        while (slots[slot] && !same_vertex(&vertices[slots[slot] - 1], vertex))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot]) {
            vertices[mesh->vertex_count++] = *vertex;
            slots[slot] = (uint32_t)mesh->vertex_count;
        }
        indices[i] = slots[slot] - 1;
    }
    free(slots);
    mesh->vertices = mesh->storage[0] = vertices;
    return vertices != NULL;
}

void mk_mesh_compute_bounds(MkMesh *mesh) {
    MkBox bounds = {mesh->vertices[0].position, mesh->vertices[0].position};
    for (size_t i = 1; i < mesh->vertex_count; i++) {
        bounds.min = glms_vec3_minv(bounds.min, mesh->vertices[i].position);
        bounds.max = glms_vec3_maxv(bounds.max, mesh->vertices[i].position);
    }
    mesh->bounds = bounds;
}

void mk_mesh_compute_hash(MkMesh *mesh) {
    const size_t count = mesh->vertex_count;
    uint64_t hash = mk_hash_bytes(0, mesh->vertices, count * sizeof *mesh->vertices);
    hash = mk_hash_bytes(hash, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    if (mesh->colors)
        hash = mk_hash_bytes(hash, mesh->colors, count * sizeof *mesh->colors);
    if (mesh->second_uvs)
        hash = mk_hash_bytes(hash, mesh->second_uvs, count * sizeof *mesh->second_uvs);
    const MkDeformer *deformer = mesh->deformer;
#define HASH_ARRAY(array) mk_hash_bytes(hash, (array).items, (array).count *MK_ITEM_SIZE(&(array)))
    for (size_t i = 0; deformer && i < deformer->targets.count; i++)
        hash = HASH_ARRAY(deformer->targets.items[i].deltas);
    if (deformer) {
        hash = HASH_ARRAY(deformer->influences);
        hash = HASH_ARRAY(deformer->first_influences);
        hash = HASH_ARRAY(deformer->flat_triangles);
    }
    mesh->hash = hash;
}

MkMesh *mk_mesh_finish(MkMeshBuilder *builder, MkDiag *diag) {
    const bool is_complete =
        mk_array_check(&builder->vertices, diag) && mk_array_check(&builder->indices, diag);
    MkMesh *mesh = is_complete ? mk_alloc(1, sizeof *mesh, diag) : NULL;
    if (mesh) {
        mesh->indices = mesh->storage[1] = builder->indices.items;
        mesh->index_count = builder->indices.count;
        builder->indices = (MkIndexArray){0};
        if (weld(mesh, builder->vertices.items, builder->vertices.count, diag)) {
            mk_mesh_compute_bounds(mesh);
            mk_mesh_compute_hash(mesh);
        } else {
            mk_mesh_free(mesh);
            mesh = NULL;
        }
    }
    mk_mesh_builder_free(builder);
    return mesh;
}

uint64_t mk_submeshes_hash(const MkSubmesh *submeshes, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = mk_material_hash(hash, &submeshes[i].material);
    return hash;
}
