/* Loads and stores vertices, one for each lane of a vector. */
#pragma once

#include "base/simd_maths.h"
#include "base/simd_records.h"
#include "mesh/mesh.h"

/* The first half of a vertex has its position and its normal's x, and the second the rest of its
 * normal and its texture coordinates. */
typedef struct Halves {
    Columns first, second;
} Halves;

_Static_assert(offsetof(MkVertex, normal) == 12 && offsetof(MkVertex, uv) == 24,
               "a vertex is read as two halves");

INLINE Halves load_halves(Records vertices) {
    Records later = vertices;
    later.base = (const char *)vertices.base + sizeof(MkVertex) / 2;
    return (Halves){load_columns(vertices), load_columns(later)};
}

INLINE void store_halves(MkVertex *to, Halves vertex) {
    store_columns(to, sizeof *to, vertex.first);
    store_columns(&to->normal.y, sizeof *to, vertex.second);
}

INLINE Triple position_in(const Halves *vertex) {
    return (Triple){vertex->first.of[0], vertex->first.of[1], vertex->first.of[2]};
}

INLINE Triple normal_in(const Halves *vertex) {
    return (Triple){vertex->first.of[3], vertex->second.of[0], vertex->second.of[1]};
}

/* Returns the vertex with another position and normal. */
INLINE Halves moved(const Halves *vertex, Triple position, Triple normal) {
    return (Halves){{{position.x, position.y, position.z, normal.x}},
                    {{normal.y, normal.z, vertex->second.of[2], vertex->second.of[3]}}};
}

/* Describes the LANES vertices from `first` on. Near the end of the array they are copied to
 * `spare`, where the last one fills the lanes that are left over. */
INLINE Records vertices_from(const MkVertex *vertices, size_t first, size_t count,
                             MkVertex spare[LANES]) {
    const bool is_whole = first + LANES <= count;
    for (size_t lane = 0; !is_whole && lane < LANES; lane++)
        spare[lane] = vertices[first + lane < count ? first + lane : count - 1];
    return (Records){is_whole ? vertices + first : spare, sizeof *vertices, lane_numbers,
                     .step = 1};
}
