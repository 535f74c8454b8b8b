/* Sorts items and triangles by their distance from the eye. */
#pragma once

#include "render/frame.h"

/* A sorter holds working memory, which is kept from one sort to the next. A zeroed one is ready for
 * use. Each function's result is valid until its next call, and is NULL if memory runs out. */
typedef struct MkDepthSorter {
    MkIndexArray item_order, vertex_order;
    MK_ARRAY(uint16_t) buckets;
    MK_ARRAY(struct MkSortedTriangle) triangles;
} MkDepthSorter;

/* Returns the indices of a frame's items roughly from near to far, so that most hidden surfaces
 * fail the depth test before they are shaded. Items at about the same depth keep their order.
 * `count` leaves out the items whose level of detail is not shown. */
const uint32_t *mk_order_near_to_far(MkDepthSorter *sorter, const MkViewpoint *viewpoint,
                                     size_t *count);
/* Returns a submesh's vertex indices with its triangles from back to front, as blending needs. */
const uint32_t *mk_order_triangles(MkDepthSorter *sorter, const MkMesh *mesh,
                                   const MkSubmesh *submesh, const mat4s *model_view,
                                   MkProjection projection);
void mk_depth_sorter_free(MkDepthSorter *sorter);
