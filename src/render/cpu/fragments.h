/* Takes the fragments that rasterising makes, tests their depth, and writes them to the canvas. */
#pragma once

#include "render/cpu/shading.h"

/* The state of rasterising one call. */
typedef struct Raster {
    Canvas *canvas;
    Call *call;
    const Shader *shader; /* NULL if the call is shaded later */
    Fragments fragments;
} Raster;

/* Where two depths are equal, the lower id wins. That is the primitive that OpenGL would draw
 * first, so the order in which we do the work cannot show. */
INLINE int64_t rank_of(int32_t depth, int32_t id) {
    return (int64_t)depth << 32 | (uint32_t)id;
}

INLINE bool is_nearer(const Canvas *canvas, const Fragments *fragments, size_t i) {
    const int32_t place = fragments->places[i];
    return rank_of(fragments->depths[i], fragments->ids[i]) <
           rank_of(canvas->depths[place], canvas->ids[place]);
}

/* This is is_nearer in fewer steps. Only a tie takes a branch, since no other can be predicted. */
static void keep_nearest(const Canvas *canvas, const Fragments *fragments) {
    int32_t *depths = canvas->depths;
    int32_t *ids = canvas->ids;
    const size_t count = fragments->count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const int32_t place = fragments->places[i];
        const int32_t depth = fragments->depths[i];
        const int32_t id = fragments->ids[i];
        const int32_t old_depth = depths[place];
        const int32_t old_id = ids[place];
        if (__builtin_expect(depth == old_depth, false)) {
            ids[place] = mk_min_int(id, old_id);
            continue;
        }
        ids[place] = __builtin_expect_with_probability(depth < old_depth, true, 0.5) ? id : old_id;
        depths[place] = mk_min_int(depth, old_depth);
    }
}

static void drop_hidden(const Canvas *canvas, Fragments *fragments) {
    size_t kept = 0;
    for (size_t i = 0; i < fragments->count; i++) {
        const bool shows = is_nearer(canvas, fragments, i);
        fragments->places[kept] = fragments->places[i];
        fragments->depths[kept] = fragments->depths[i];
        fragments->ids[kept] = fragments->ids[i];
        kept += shows;
    }
    fragments->count = kept;
}

/* Divides the two halves of a word by 255, and rounds them. */
INLINE uint32_t over_255(uint32_t pair) {
    pair += 0x800080;
    return (pair + (pair >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF;
}

INLINE uint32_t faded(uint32_t color, uint32_t alpha) {
    return over_255((color & 0xFF00FF) * alpha) | over_255((color >> 8 & 0xFF00FF) * alpha) << 8;
}

/* Lays a colour with straight alpha over one whose alpha has been multiplied in. Each is rounded
 * before they are added, as in llvmpipe: on a transparent background one level grows to several. */
INLINE uint32_t blend(uint32_t over, uint32_t under) {
    const uint32_t alpha = over >> 24;
    return faded(over | 0xFF000000, alpha) + faded(under, 255 - alpha);
}

static void shade_at_once(Raster *raster) {
    const Canvas *canvas = raster->canvas;
    Fragments *fragments = &raster->fragments;
    Shaded shaded;
    drop_hidden(canvas, fragments);
    if (fragments->count > 0)
        shade(raster->shader, fragments, &shaded);
    for (size_t i = 0; i < fragments->count; i++) {
        const int32_t place = fragments->places[i];
        if (shaded.shows[i] && raster->call->blends) {
            canvas->colors[place] = blend(shaded.values[i], canvas->colors[place]);
        } else if (shaded.shows[i] && is_nearer(canvas, fragments, i)) {
            canvas->colors[place] = shaded.values[i];
            canvas->depths[place] = fragments->depths[i];
            canvas->ids[place] = fragments->ids[i];
        }
    }
}

static void flush_fragments(Raster *raster) {
    if (raster->shader)
        shade_at_once(raster);
    else
        keep_nearest(raster->canvas, &raster->fragments);
    raster->fragments.count = 0;
}

/* Without a Z-buffer, each primitive counts as nearer than all before it. */
INLINE Ints depth_bits(bool has_zbuffer, Floats depths, Ints ids) {
    return has_zbuffer ? (Ints)positive(depths) : FAR_DEPTH - ids;
}

/* Returns the new count. */
INLINE size_t append_fragments(Fragments *fragments, size_t count, unsigned lanes, Ints places,
                               Ints depths, Ints ids) {
    store_chosen(fragments->places + count, lanes, places);
    store_chosen(fragments->depths + count, lanes, depths);
    store_chosen(fragments->ids + count, lanes, ids);
    return count + count_bits(lanes);
}

INLINE void set_fragment_count(Raster *raster, size_t count) {
    raster->fragments.count = count;
    if (count >= MAX_FRAGMENTS)
        flush_fragments(raster);
}

INLINE void add_fragments(Raster *raster, unsigned lanes, Ints places, Ints depths, Ints ids) {
    set_fragment_count(raster, append_fragments(&raster->fragments, raster->fragments.count, lanes,
                                                places, depths, ids));
}

/* Holds what add_run needs. As far as the compiler knows, a store to a sample might change the
 * canvas, whereas it can keep this copy in registers. */
typedef struct Target {
    Raster *raster;
    int32_t *depths, *ids;
    int stride;
    bool has_zbuffer, shades_at_once;
} Target;

INLINE Target target_of(Raster *raster) {
    const Canvas *canvas = raster->canvas;
    return (Target){raster,
                    canvas->depths,
                    canvas->ids,
                    canvas->area.width,
                    !canvas->style->no_zbuffer,
                    raster->shader != NULL};
}

/* Takes a vector of one primitive's samples that lie side by side, from `place` on. */
INLINE void add_run(Target target, Mask covers, int place, Floats at_depths, int32_t id) {
    const Ints depths = depth_bits(target.has_zbuffer, at_depths, ints(id));
    const Ints old_depths = load(target.depths + place);
    const Ints old_ids = load(target.ids + place);
    /* A mask is -1 where it holds, so this lets an equal depth pass where the id is lower. */
    const Mask shows = covers & (depths + (old_ids > id) < old_depths);
    if (__builtin_expect(target.shades_at_once, false)) {
        add_fragments(target.raster, bits_of(shows), counting_from(place), depths, ints(id));
        return;
    }
    store(target.depths + place, choose_ints(shows, depths, old_depths));
    store(target.ids + place, choose_ints(shows, ints(id), old_ids));
}

static void shade_into_place(const Shader *shader, Fragments *fragments) {
    uint32_t *colors = shader->canvas->colors;
    Shaded shaded;
    if (shader->canvas->style->pass == MK_PASS_ID)
        for (size_t i = 0; i < fragments->count; i++)
            shaded.values[i] = id_color(shader->call);
    else if (fragments->count > 0)
        shade(shader, fragments, &shaded);
#pragma GCC unroll 4
    for (size_t i = 0; i < fragments->count; i++)
        colors[fragments->places[i]] = shaded.values[i];
    fragments->count = 0;
}

/* Shades the samples in which a call that was rasterised earlier is still the nearest. */
static void shade_visible_samples(const Shader *shader) {
    const Canvas *canvas = shader->canvas;
    const Call *call = shader->call;
    const int32_t *all_ids = canvas->ids;
    const int stride = canvas->area.width;
    const uint32_t first_id = (uint32_t)call->first_id;
    Fragments fragments;
    size_t count = 0;
    for (int x = call->left; x <= call->right; x += LANES) {
        /* Beyond the call's right edge, no id counts. */
        const Words id_count =
            (Words)((counting_from(x) <= call->right) & (call->end_id - call->first_id));
        const int last = place_of(canvas, x, call->top);
        for (int place = place_of(canvas, x, call->bottom); place <= last; place += stride) {
            const Ints ids = load(all_ids + place);
            const unsigned lanes = bits_of((Words)ids - first_id < id_count);
            store_chosen(fragments.places + count, lanes, counting_from(place));
            store_chosen(fragments.ids + count, lanes, ids);
            count += count_bits(lanes);
            if (count >= MAX_FRAGMENTS - LANES) {
                fragments.count = count;
                shade_into_place(shader, &fragments);
                count = 0;
            }
        }
    }
    fragments.count = count;
    shade_into_place(shader, &fragments);
}
