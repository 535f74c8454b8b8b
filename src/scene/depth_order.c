#include "scene/depth_order.h"

#include <stdlib.h>
#include <string.h>

/* A float's exponent and first three bits: each shell is about a tenth further off than the last.
 */
enum { SHELL_SHIFT = 20, SHELL_COUNT = 1 << (31 - SHELL_SHIFT) };

/* By its far side, so that a ground or a wall comes after what stands before it. The last shell is
 * for what does not show. */
static uint16_t shell_of(const MkViewpoint *viewpoint, const MkDrawItem *item) {
    if (!mk_viewpoint_shows(viewpoint, item->level))
        return SHELL_COUNT;
    const float depth = fabsf(mk_transform_point(&viewpoint->view, mk_column(&item->model, 3)).z) +
                        mk_longest_axis(&item->model) / 2;
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint16_t)(bits >> SHELL_SHIFT & (SHELL_COUNT - 1));
}

const uint32_t *mk_order_near_to_far(const MkViewpoint *viewpoint, MkBuffer *room, size_t *count) {
    const MkDrawList *list = viewpoint->frame->list;
    mk_buffer_truncate(room, 0);
    uint32_t *order = mk_buffer_extend(room, list->count * (sizeof *order + sizeof(uint16_t)));
    if (!order)
        return NULL;
    uint16_t *shells = (uint16_t *)(order + list->count);
    uint32_t starts[SHELL_COUNT + 2] = {0};
    for (size_t i = 0; i < list->count; i++) {
        shells[i] = shell_of(viewpoint, &list->items[i]);
        starts[shells[i] + 1]++;
    }
    for (size_t shell = 1; shell <= SHELL_COUNT; shell++)
        starts[shell] += starts[shell - 1];
    *count = starts[SHELL_COUNT];
    for (uint32_t i = 0; i < list->count; i++)
        order[starts[shells[i]]++] = i;
    return order;
}

typedef struct Triangle {
    float distance;
    uint32_t first;
} Triangle;

static int compare_triangles(const void *left, const void *right) {
    const Triangle *a = left;
    const Triangle *b = right;
    return a->distance != b->distance ? (a->distance > b->distance ? -1 : 1)
                                      : (a->first > b->first) - (a->first < b->first);
}

const uint32_t *mk_order_triangles(const MkMesh *mesh, const MkSubmesh *submesh,
                                   const mat4s *model_view, MkProjection projection,
                                   MkBuffer *room) {
    const size_t count = submesh->count / 3;
    const uint32_t *indices = mesh->indices + submesh->first;
    mk_buffer_truncate(room, 0);
    Triangle *triangles =
        mk_buffer_extend(room, count * sizeof *triangles + submesh->count * sizeof *indices);
    if (!triangles)
        return NULL;
    for (uint32_t first = 0; first < submesh->count; first += 3) {
        vec3s middle = glms_vec3_zero();
        for (uint32_t i = first; i < first + 3; i++)
            middle = mk_along(middle, mesh->vertices[indices[i]].position, 1.0F / 3);
        const vec3s seen = mk_transform_point(model_view, middle);
        triangles[first / 3] =
            (Triangle){projection == MK_PERSPECTIVE ? glms_vec3_norm2(seen) : -seen.z, first};
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    uint32_t *ordered = (uint32_t *)(triangles + count);
    for (size_t i = 0; i < count; i++)
        memcpy(ordered + 3 * i, indices + triangles[i].first, 3 * sizeof *indices);
    return ordered;
}
