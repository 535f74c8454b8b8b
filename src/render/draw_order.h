/* Decides which of a frame's items are drawn, and in what order. Every back end shares this, so
 * that they agree wherever surfaces blend or coincide. */
#pragma once

#include "render/depth_order.h"

/* Says how freely a back end may reorder calls. Where two surfaces coincide, the first drawn
 * wins. */
typedef enum MkOrder {
    MK_ORDER_ANY,       /* for crowds, which would otherwise need a driver call for each part */
    MK_ORDER_OF_MESHES, /* triangles in the order given, and then all that is ray-cast */
    MK_ORDER_STRICT,    /* exactly the order given, for blended surfaces */
} MkOrder;

/* A draw call is one submesh of one item. Its pointers are valid only during the call to the
 * handler. */
typedef struct MkDrawCall {
    const MkDrawItem *item;
    const MkPlacement *placement;
    const MkSubmesh *submesh;
    MkCull cull; /* takes the place of the placement's */
    /* These two take the place of the finish's. A call that blends does not write depths. */
    bool blends;
    float least_opacity;
    /* These are the submesh's indices from back to front, or NULL to use the mesh's own order. */
    const uint32_t *sorted_indices;
    MkOrder order; /* when this changes, all earlier calls must be drawn first */
} MkDrawCall;

typedef bool MkDrawHandler(void *context, const MkDrawCall *call, MkDiag *diag);

/* This is working memory, which is kept from one frame to the next. A zeroed one is ready for
 * use. */
typedef struct MkDrawOrder {
    MkDepthSorter sorter;
    MK_ARRAY(struct MkDeferredItem) deferred;
    bool has_blended; /* whether anything in the last frame was blended */
} MkDrawOrder;

/* Calls the handler for everything that may touch the wanted pixels. */
bool mk_draw_in_order(MkDrawOrder *order, const MkViewpoint *viewpoint, MkRect wanted,
                      MkDrawHandler *handler, void *context, MkDiag *diag);
void mk_draw_order_free(MkDrawOrder *order);
