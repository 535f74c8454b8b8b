#include "mesh/closure.h"

#include "base/hash.h"

#include <stdlib.h>

/* Vertices at the same position are treated as one, and are grouped into connected components by
 * union-find. */
typedef struct VertexInfo {
    uint32_t welded;    /* the first vertex that has the same position */
    uint32_t component; /* the parent in the union-find forest */
    double volume;      /* at a root, six times the component's signed volume */
} VertexInfo;

static bool weld_positions(const MkMesh *mesh, VertexInfo *infos) {
    size_t slot_count = 16;
    while (slot_count < mesh->vertex_count * 2)
        slot_count *= 2;
    uint32_t *slots = calloc(slot_count, sizeof *slots); /* an index plus one, or 0 */
    for (uint32_t i = 0; slots && i < mesh->vertex_count; i++) {
        const vec3s at = mesh->vertices[i].position;
        size_t slot = mk_hash_bytes(0, &at, sizeof at) & (slot_count - 1);
        while (slots[slot] && !glms_vec3_eqv(mesh->vertices[slots[slot] - 1].position, at))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot])
            slots[slot] = i + 1;
        infos[i] = (VertexInfo){.welded = slots[slot] - 1, .component = slots[slot] - 1};
    }
    const bool ok = slots != NULL;
    free(slots);
    return ok;
}

static uint32_t component_of(VertexInfo *infos, uint32_t vertex) {
    while (infos[vertex].component != vertex)
        vertex = infos[vertex].component = infos[infos[vertex].component].component;
    return vertex;
}

/* Joins the vertices of each edge into one component, and returns whether the mesh is watertight.
 * If it is, each edge is traversed once in each direction, so the edges' hashes cancel. */
static bool join_edges(const MkMesh *mesh, VertexInfo *infos) {
    uint64_t balance = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = infos[mesh->indices[i]].welded;
        const uint32_t to = infos[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]].welded;
        balance += mk_hash_mix((uint64_t)from << 32 | to) - mk_hash_mix((uint64_t)to << 32 | from);
        const uint32_t component = component_of(infos, from);
        infos[component_of(infos, to)].component = component;
    }
    return balance == 0;
}

static bool faces_outwards(const MkMesh *mesh, VertexInfo *infos) {
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        const uint32_t component = component_of(infos, mesh->indices[i]);
        vec3s offsets[3];
        for (size_t j = 0; j < 3; j++)
            offsets[j] = glms_vec3_sub(mesh->vertices[mesh->indices[i + j]].position,
                                       mesh->vertices[component].position);
        infos[component].volume +=
            glms_vec3_dot(offsets[0], glms_vec3_cross(offsets[1], offsets[2]));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (infos[i].component == i && !(infos[i].volume > 0))
            return false;
    return true;
}

bool mk_mesh_is_closed(const MkMesh *mesh) {
    VertexInfo *infos = calloc(mesh->vertex_count + 1, sizeof *infos);
    const bool closed = infos && weld_positions(mesh, infos) && join_edges(mesh, infos) &&
                        faces_outwards(mesh, infos);
    free(infos);
    return closed;
}
