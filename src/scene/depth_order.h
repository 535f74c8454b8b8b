/* Orders of drawing. Each is kept in `room`, and is NULL if memory runs out. */
#pragma once

#include "scene/frame.h"

/* The indices of a crowd's items, roughly, so that most of what is hidden fails the depth test
 * before it is shaded. Items at about one depth keep their order. */
const uint32_t *mk_order_near_to_far(const MkViewpoint *viewpoint, MkBuffer *room, size_t *count);

/* A run's vertex indices, with its triangles from back to front, for blending. */
const uint32_t *mk_order_triangles(const MkMesh *mesh, const MkSubmesh *submesh,
                                   const mat4s *model_view, MkProjection projection,
                                   MkBuffer *room);
