#include "scene/depth_order.h"

#include <string.h>

/* A float's exponent and first three bits: each shell is about a tenth further off than the last.
 */
enum { SHELL_SHIFT = 20, SHELL_COUNT = 1 << (31 - SHELL_SHIFT) };

static uint32_t shell_of(const MkViewpoint *viewpoint, const MkDrawItem *item) {
    const float depth = fabsf(mk_transform_point(&viewpoint->view, mk_column(&item->model, 3)).z);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> SHELL_SHIFT;
}

const uint32_t *mk_order_near_to_far(const MkViewpoint *viewpoint, MkBuffer *room) {
    const MkDrawList *list = viewpoint->frame->list;
    uint32_t starts[SHELL_COUNT + 1] = {0};
    mk_buffer_truncate(room, 0);
    uint32_t *order = mk_buffer_extend(room, list->count * sizeof *order);
    for (size_t i = 0; i < list->count; i++)
        starts[shell_of(viewpoint, &list->items[i]) + 1]++;
    for (size_t shell = 1; shell < SHELL_COUNT; shell++)
        starts[shell] += starts[shell - 1];
    for (uint32_t i = 0; order && i < list->count; i++)
        order[starts[shell_of(viewpoint, &list->items[i])]++] = i;
    return order;
}
