/* Joins surfaces into one mesh. A surface is the form in which most formats store geometry: indexed
 * triangles with one material, and an array for each attribute of their vertices. */
#pragma once

#include "mesh/mesh.h"

/* Four joints of a skin for each vertex, and their weights. The weights need not add up to 1. */
typedef struct MkWeightSet {
    const uint32_t *joints;
    const float *weights;
} MkWeightSet;

/* What a morph target adds to each vertex. Either array may be NULL. */
typedef struct MkSurfaceTarget {
    const vec3s *positions, *normals;
} MkSurfaceTarget;

/* All that a surface points to is copied. The importer must have checked that every number is
 * finite, and that every index is in range. Any attribute but the positions may be NULL. */
typedef struct MkSurface {
    const uint32_t *indices; /* three for each triangle */
    size_t index_count;
    const vec3s *positions;
    const vec3s *normals; /* without them, the surface is shaded flat */
    const vec2s *uvs[2];
    bool v_runs_down; /* the uvs are measured from the texture's top left */
    const float *colors;
    size_t color_width; /* 3, or 4 with alpha */
    const MkWeightSet *weight_sets;
    size_t weight_set_count;
    const MkSurfaceTarget *targets;
    size_t target_count;
    MkMaterial material; /* must have a finish */
} MkSurface;

/* Returns a mesh with a submesh for each surface, or NULL if memory runs out. There must be at
 * least one surface, and each must have a triangle. The morph targets are left without names. */
MkMesh *mk_mesh_assemble(const MkSurface *surfaces, size_t count, MkDiag *diag);
