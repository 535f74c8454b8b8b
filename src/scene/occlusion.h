/* Tests whether an item blocks a line of sight as it is drawn: with a billboard turned to the
 * camera, bent by the wind, with holes where it is transparent, and without the back of a one-sided
 * surface. */
#pragma once

#include "render/frame.h"

/* Returns whether a test against only the item's mesh and matrix could give a wrong answer. */
bool mk_item_needs_exact_test(const MkDrawItem *item);

/* Returns whether the item blocks the segment between two points in world space. */
bool mk_item_blocks(const MkViewpoint *viewpoint, const MkDrawItem *item, vec3s from, vec3s to);
