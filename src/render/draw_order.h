/* Decides which of a frame's items are drawn, and in what order. Every back end shares this, so
 * that they agree wherever surfaces blend or coincide. */
#pragma once

#include "render/depth_order.h"

/* How freely a back end may reorder calls. Where two surfaces coincide, the first drawn wins. */
typedef enum MkOrder {
    MK_ORDER_ANY, /* for crowds, which would otherwise take a call of the driver for each part */
    MK_ORDER_OF_MESHES, /* triangles in the order given, and then all that is ray-cast */
    MK_ORDER_STRICT,    /* for what blends */
} MkOrder;

/* One submesh of one item. The pointers last only as long as the call to the handler. */
typedef struct MkDrawCall {
    const MkDrawItem *item;
    const MkPlacement *placement;
    const MkSubmesh *submesh;
    MkCull cull; /* takes the place of the placement's */
    const uint32_t
        *sorted_indices; /* the submesh's, from back to front; or NULL for the mesh's own */
    MkOrder order;       /* calls of one order must all be drawn before any of the next */
} MkDrawCall;

typedef bool MkDrawHandler(void *context, const MkDrawCall *call, MkDiag *diag);

/* Working memory, which is kept from one frame to the next. A zeroed one is ready for use. */
typedef struct MkDrawOrder {
    MkDepthSorter sorter;
    MK_ARRAY(struct MkDeferredItem) deferred;
    bool has_blended; /* in the last frame */
} MkDrawOrder;

/* Calls the handler for everything that may touch the wanted pixels. */
bool mk_draw_in_order(MkDrawOrder *order, const MkViewpoint *viewpoint, MkRect wanted,
                      MkDrawHandler *handler, void *context, MkDiag *diag);
void mk_draw_order_free(MkDrawOrder *order);
