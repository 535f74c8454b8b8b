#include "render/depth_order.h"

#include <stdlib.h>
#include <string.h>

/* A depth's bucket is its float's exponent and top three mantissa bits, so each bucket is about a
 * tenth further away than the one before. */
enum { BUCKET_SHIFT = 20, BUCKET_COUNT = 1 << (31 - BUCKET_SHIFT) };

/* Buckets an item by the depth of its far side, so that a ground or a wall comes after the things
 * in front of it. An extra bucket at the end takes the items whose level of detail is not shown. */
static uint16_t bucket_of(const MkViewpoint *viewpoint, const MkDrawItem *item) {
    if (!mk_viewpoint_shows(viewpoint, item->level))
        return BUCKET_COUNT;
    const float depth = fabsf(mk_transform_point(&viewpoint->view, mk_column(&item->model, 3)).z) +
                        mk_longest_axis(&item->model) / 2;
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint16_t)(bits >> BUCKET_SHIFT & (BUCKET_COUNT - 1));
}

const uint32_t *mk_order_near_to_far(MkDepthSorter *sorter, const MkViewpoint *viewpoint,
                                     size_t *count) {
    const MkDrawList *list = viewpoint->frame->list;
    if (!mk_array_reserve(&sorter->item_order, list->count) ||
        !mk_array_reserve(&sorter->buckets, list->count))
        return NULL;
    uint32_t *order = sorter->item_order.items;
    uint16_t *buckets = sorter->buckets.items;
    uint32_t starts[BUCKET_COUNT + 2] = {0};
    for (size_t i = 0; i < list->count; i++) {
        buckets[i] = bucket_of(viewpoint, &list->items[i]);
        starts[buckets[i] + 1]++;
    }
    for (size_t bucket = 1; bucket <= BUCKET_COUNT; bucket++)
        starts[bucket] += starts[bucket - 1];
    *count = starts[BUCKET_COUNT];
    for (uint32_t i = 0; i < list->count; i++)
        order[starts[buckets[i]]++] = i;
    return order;
}

typedef struct MkSortedTriangle {
    float distance;
    uint32_t first;
} Triangle;

static int compare_triangles(const void *left, const void *right) {
    const Triangle *a = left;
    const Triangle *b = right;
    return a->distance != b->distance ? (a->distance > b->distance ? -1 : 1)
                                      : (a->first > b->first) - (a->first < b->first);
}

const uint32_t *mk_order_triangles(MkDepthSorter *sorter, const MkMesh *mesh,
                                   const MkSubmesh *submesh, const mat4s *model_view,
                                   MkProjection projection) {
    const size_t count = submesh->count / 3;
    const uint32_t *indices = mesh->indices + submesh->first;
    if (!mk_array_reserve(&sorter->triangles, count) ||
        !mk_array_reserve(&sorter->vertex_order, submesh->count))
        return NULL;
    Triangle *triangles = sorter->triangles.items;
    for (uint32_t first = 0; first < submesh->count; first += 3) {
        vec3s centroid = glms_vec3_zero();
        for (uint32_t i = first; i < first + 3; i++)
            centroid = mk_along(centroid, mesh->vertices[indices[i]].position, 1.0F / 3);
        const vec3s in_eye_space = mk_transform_point(model_view, centroid);
        triangles[first / 3] = (Triangle){
            projection == MK_PERSPECTIVE ? glms_vec3_norm2(in_eye_space) : -in_eye_space.z, first};
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    uint32_t *ordered = sorter->vertex_order.items;
    for (size_t i = 0; i < count; i++)
        memcpy(ordered + 3 * i, indices + triangles[i].first, 3 * sizeof *indices);
    return ordered;
}

void mk_depth_sorter_free(MkDepthSorter *sorter) {
    mk_array_free(&sorter->item_order);
    mk_array_free(&sorter->vertex_order);
    mk_array_free(&sorter->buckets);
    mk_array_free(&sorter->triangles);
}
