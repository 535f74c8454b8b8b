#include "mesh/triangle_index.h"

/* Boxes are grown by this fraction of their size. */
static const float BOX_MARGIN = 1e-3F;

MkBox mk_box_with_margin(MkBox box) {
    const float rounding =
        4 * FLT_EPSILON *
        glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max)));
    const float margin = BOX_MARGIN * glms_vec3_max(glms_vec3_sub(box.max, box.min)) + rounding;
    return (MkBox){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

static MkBox box_of_triangle(const void *context, size_t number) {
    const MkMesh *mesh = context;
    const vec3s a = mesh->vertices[mesh->indices[3 * number]].position;
    const vec3s b = mesh->vertices[mesh->indices[3 * number + 1]].position;
    const vec3s c = mesh->vertices[mesh->indices[3 * number + 2]].position;
    return mk_box_with_margin(
        (MkBox){glms_vec3_minv(a, glms_vec3_minv(b, c)), glms_vec3_maxv(a, glms_vec3_maxv(b, c))});
}

void mk_index_triangles(MkBoxTree *tree, const MkMesh *mesh) {
    mk_box_tree_build(tree, mesh->index_count / 3, box_of_triangle, mesh, &(MkDiag){0});
}

MkBoxTree mk_triangle_index_cache_get(MkTriangleIndexCache *cache, const MkMesh *mesh) {
    size_t place = cache->trees.count;
    if (!mk_hash_index_find(&cache->by_mesh, mesh->hash, &place)) {
        if (!mk_array_reserve(&cache->trees, 1) ||
            !mk_hash_index_add(&cache->by_mesh, mesh->hash, place))
            return (MkBoxTree){0};
        mk_index_triangles(&cache->trees.items[cache->trees.count++], mesh);
    }
    return cache->trees.items[place];
}

void mk_triangle_index_cache_free(MkTriangleIndexCache *cache) {
    for (size_t i = 0; i < cache->trees.count; i++)
        mk_box_tree_free(&cache->trees.items[i]);
    mk_array_free(&cache->trees);
    mk_hash_index_free(&cache->by_mesh);
}
