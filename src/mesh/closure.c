#include "mesh/closure.h"

#include "base/hash.h"

#include <stdlib.h>

/* A vertex, or all those at one place. */
typedef struct Corner {
    uint32_t place; /* the first vertex at its position */
    uint32_t piece; /* a step towards the corner that stands for its piece */
    double volume;  /* of the piece that it stands for, times six */
} Corner;

static bool find_places(const MkMesh *mesh, Corner *corners) {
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
        corners[i] = (Corner){.place = slots[slot] - 1, .piece = slots[slot] - 1};
    }
    const bool ok = slots != NULL;
    free(slots);
    return ok;
}

static uint32_t piece_of(Corner *corners, uint32_t corner) {
    while (corners[corner].piece != corner)
        corner = corners[corner].piece = corners[corners[corner].piece].piece;
    return corner;
}

/* Each edge must be run once each way, and then the hashes cancel. */
static bool join_edges(const MkMesh *mesh, Corner *corners) {
    uint64_t balance = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = corners[mesh->indices[i]].place;
        const uint32_t to = corners[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]].place;
        balance += mk_hash_mix((uint64_t)from << 32 | to) - mk_hash_mix((uint64_t)to << 32 | from);
        const uint32_t piece = piece_of(corners, from);
        corners[piece_of(corners, to)].piece = piece;
    }
    return balance == 0;
}

static bool faces_outwards(const MkMesh *mesh, Corner *corners) {
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        const uint32_t piece = piece_of(corners, mesh->indices[i]);
        vec3s arms[3];
        for (size_t j = 0; j < 3; j++)
            arms[j] = glms_vec3_sub(mesh->vertices[mesh->indices[i + j]].position,
                                    mesh->vertices[piece].position);
        corners[piece].volume += glms_vec3_dot(arms[0], glms_vec3_cross(arms[1], arms[2]));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (corners[i].piece == i && !(corners[i].volume > 0))
            return false;
    return true;
}

bool mk_mesh_is_closed(const MkMesh *mesh) {
    Corner *corners = calloc(mesh->vertex_count + 1, sizeof *corners);
    const bool closed = corners && find_places(mesh, corners) && join_edges(mesh, corners) &&
                        faces_outwards(mesh, corners);
    free(corners);
    return closed;
}
