/* Finds the triangles that another rasteriser need not be given, because they face away, miss every
 * sample or are hidden. Its rounding is unknown, so any triangle that is in doubt is kept.
 *
 * culling.c is compiled once for each instruction set. */
#pragma once

#include "render/cpu/band.h"
#include "render/cpu/candidates.h"

/* Describes some filled triangles of one instance of a mesh. */
typedef struct MkCullingJob {
    const MkViewpoint *viewpoint;
    MkTile tile;
    const MkMesh *mesh;
    const uint32_t *indices;
    size_t index_count;
    mat4s model_view;
    const MkBend *bend; /* in eye space, or NULL */
    MkCull cull;
    bool mirrors;
    bool is_solid; /* it writes depths, and has no holes */
} MkCullingJob;

/* Adds the triangles that may cover a wanted sample, in their order. Returns false and adds nothing
 * if they must all be drawn, or if memory runs out. Of `memory`, it uses only the vertices. */
typedef bool MkTriangleCuller(MkBand *memory, const MkCullingJob *job, MkCandidates *candidates);

MK_DECLARE_KERNEL(MkTriangleCuller, mk_cull_triangles);
