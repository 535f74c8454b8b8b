/* Moves a mesh's vertices by its morph targets, and then by its bones. */
#pragma once

#include "mesh/mesh.h"

typedef struct MkDeformation {
    const float *weights; /* one for each morph target */
    /* This is NULL to leave the mesh unskinned. Otherwise it has a matrix for each bone, and then
     * one for the vertices that no bone pulls on. */
    const mat4s *bones;
} MkDeformation;

/* Returns the hash that the deformed mesh has, without reading any vertices. */
uint64_t mk_deformed_hash(const MkMesh *rest, MkDeformation deformation);

/* Makes a mesh whose vertices are in `storage`, which must have room for them. Returns false if
 * one is NaN, or beyond MK_MAX_MAGNITUDE. */
bool mk_mesh_deform(const MkMesh *rest, MkDeformation deformation, MkVertex *storage, MkMesh *mesh);

/* Gives a triangle's three vertices its own normal. */
void mk_shade_flat(MkVertex corners[3]);
