/* Measures how much of a part lies within a camera's view, whether or not others hide it. */
#pragma once

#include "render/frame.h"

/* The values rise with how much is in view. */
typedef enum MkCoverage { MK_OUT_OF_VIEW, MK_PARTLY_IN_VIEW, MK_WHOLLY_IN_VIEW } MkCoverage;

/* A part that draws nothing wherever it is, such as an unused level of detail, counts as wholly in
 * view. */
MkCoverage mk_item_coverage(const MkViewpoint *viewpoint, const MkDrawItem *item);
