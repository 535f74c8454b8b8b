/* Indexes the triangles of meshes, so that a segment is tested against only those near it. */
#pragma once

#include "base/hash_index.h"
#include "mesh/box_tree.h"

/* Grows a box enough to cover the tolerance of the tests on what it holds. */
MkBox mk_box_with_margin(MkBox box);

/* The tree's members are the numbers of the triangles. It stays empty if memory runs out, because
 * that only costs time. */
void mk_index_triangles(MkBoxTree *tree, const MkMesh *mesh);

/* Keeps the indices of rigid meshes from one picture to the next. A zeroed cache is empty. */
typedef struct MkTriangleIndexCache {
    MK_ARRAY(MkBoxTree) trees;
    MkHashIndex by_mesh; /* finds a place in `trees` by a mesh's hash */
} MkTriangleIndexCache;

/* Returns the mesh's index, which the cache builds the first time, and owns. */
MkBoxTree mk_triangle_index_cache_get(MkTriangleIndexCache *cache, const MkMesh *mesh);
void mk_triangle_index_cache_free(MkTriangleIndexCache *cache);
