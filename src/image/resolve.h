/* Averages the samples of an antialiased picture into its pixels. */
#pragma once

#include "base/instruction_set.h"
#include "image/image.h"

/* Fills `area` by averaging four-byte samples as GL returns them: bottom row first, `aa` by `aa`
 * for each pixel, and premultiplied. If `blended` is false, each sample must be opaque or
 * transparent black. */
typedef void MkResolver(MkImage *image, MkRect area, const uint8_t *samples, int aa, bool blended);
MK_DECLARE_KERNEL(MkResolver, mk_image_resolve);

/* Averages samples in the same way, and lays them over the area's pixels. */
typedef void MkOverlayResolver(MkImage *image, MkRect area, const uint8_t *samples, int aa);
MK_DECLARE_KERNEL(MkOverlayResolver, mk_image_resolve_over);
