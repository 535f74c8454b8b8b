/* Whether an item stands in a line of sight as it is drawn: turned, bent, and with its holes. */
#pragma once

#include "render/frame.h"

/* Whether its bare mesh and matrix would give a wrong answer. */
bool mk_item_needs_exact_test(const MkDrawItem *item);

/* Between two points of the world. */
bool mk_item_blocks(const MkViewpoint *viewpoint, const MkDrawItem *item, vec3s from, vec3s to);
