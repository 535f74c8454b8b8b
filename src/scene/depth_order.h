/* A rough order for a crowd, so that most of what is hidden fails the depth test before it is
 * shaded. */
#pragma once

#include "scene/frame.h"

/* The indices of the frame's items, kept in `room`; or NULL if memory runs out. Items at about one
 * depth keep their order. */
const uint32_t *mk_order_near_to_far(const MkViewpoint *viewpoint, MkBuffer *room);
