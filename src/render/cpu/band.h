/* A band is some whole rows of a tile, few enough for their samples to stay in the processor's
 * cache. One thread draws it. A sample's colour never depends on which band it is in.
 *
 * draw_band.c and the headers that it includes are compiled once for each instruction set. */
#pragma once

#include "base/instruction_set.h"
#include "render/cpu/mipmaps.h"
#include "render/draw_order.h"
#include "render/renderer.h"

/* A band's memory is kept from one to the next. Set `mipmaps`, and zero the rest. */
typedef struct MkBand {
    MkMipmaps *mipmaps;
    MkDrawOrder order;
    MK_ARRAY(uint32_t) samples; /* holds the ids, the depths and the colours */
    MK_ARRAY(struct MkProjectedVertex) vertices;
    MK_ARRAY(MkVertex) transformed;
    MK_ARRAY(struct MkDeferredCall) calls;
} MkBand;

/* Draws the tile's wanted area. Returns false if memory runs out. */
typedef bool MkBandDrawer(MkBand *band, const MkViewpoint *viewpoint, MkTile tile,
                          const MkSampleSink *sink);

MK_DECLARE_KERNEL(MkBandDrawer, mk_draw_band);
