/* Takes a frame's items to the batches, each in its turn and with the state that its materials
 * need. */
#pragma once

#include "gl/batches.h"
#include "scene/depth_order.h"

/* Set `batches.gl`, and zero the rest. */
typedef struct MkItemQueue {
    MkBatches batches;
    MkDepthSorter sorter;
    MK_ARRAY(struct MkDeferredItem) deferred;
    bool has_blended; /* in the last frame */
} MkItemQueue;

/* Draws those that may touch the wanted pixels, into the target that is bound. */
bool mk_item_queue_draw(MkItemQueue *queue, const MkViewpoint *viewpoint, mat4s projection,
                        MkRect wanted, MkDiag *diag);
void mk_item_queue_free(MkItemQueue *queue);
