/* Reads a material's maps, with OpenGL's wrapping and filtering. */
#pragma once

#include "render/cpu/canvas.h"

/* A map that is ready to be read. */
typedef struct Sampler {
    const MkMap *map; /* NULL if the material has none in this role */
    MkMipChain chain;
    MkWrap wraps[2];
} Sampler;

static bool set_up_sampler(const Canvas *canvas, const MkMap *map, const MkMesh *mesh,
                           Sampler *sampler) {
    sampler->map = map->texture ? map : NULL;
    for (int i = 0; i < 2; i++)
        sampler->wraps[i] = mk_map_wrap(map, mesh->uv_ends, i);
    return !map->texture || mk_mipmaps_find(canvas->band->mipmaps, map->texture, &sampler->chain);
}

/* Brings a coordinate between 0 and 1. */
INLINE Floats wrapped(Floats at, MkWrap wrap) {
    if (wrap == MK_WRAP_CLAMP)
        return saturated(at);
    at = least(most(wrap == MK_WRAP_MIRROR ? at * 0.5F : at, floats(-0x1p21F)), floats(0x1p21F));
    at -= to_floats(rounded_down(at));
    return wrap == MK_WRAP_MIRROR ? 1 - magnitude(2 * at - 1) : at;
}

/* Two neighbouring texels along one axis, and the weight of the second in 256ths. */
typedef struct Neighbours {
    Ints first, second, weight;
} Neighbours;

INLINE Neighbours neighbours_of(Floats at, Ints size, MkWrap wrap, Mask takes_nearest) {
    const Ints position = rounded(at * to_floats(size) * 256) - 128;
    const Ints first = position >> 8;
    const Ints last = size - 1;
    const Ints weight = position & 255;
    return (Neighbours){
        choose_ints(first < 0, wrap == MK_WRAP_REPEAT ? last : ints(0), first),
        choose_ints(first >= last, wrap == MK_WRAP_REPEAT ? ints(0) : last, first + 1),
        choose_ints(takes_nearest, (weight & 128) << 1, weight)};
}

/* Texels with their channels spread over 16 bits each, which leaves room to weigh them. */
typedef struct Texels {
    Shorts red_blue, green_alpha;
} Texels;

INLINE Texels texels_of(Floats packed) {
    return (Texels){(Shorts)packed & 255, (Shorts)packed >> 8};
}

typedef uint64_t TexelPairs __attribute__((vector_size(16)));

INLINE uint64_t pair_at(const uint32_t *texels) {
    uint64_t pair;
    memcpy(&pair, texels, sizeof pair);
    return pair;
}

/* The square of four texels that each lane reads from one level. */
typedef struct Footprint {
    uint32_t levels[LANES];
    uint32_t upper[LANES], lower[LANES]; /* the numbers of the two texels on the left */
    int32_t steps[LANES];                /* from those to the two on the right */
    bool has_only_pairs;                 /* every step is 1, as it is except at a picture's edges */
    Ints x_weight, y_weight;
    uint32_t texels[LANES][4]; /* the upper two and then the lower two */
} Footprint;

/* Says where a vector of samples reads a map. */
typedef struct Lookup {
    Points at;
    Ints detail; /* the level, in 256ths */
    Mask takes_nearest;
} Lookup;

INLINE void find_footprint(const Sampler *sampler, const Lookup *lookup, Ints level,
                           Footprint *footprint) {
    const Ints width = most_ints(sampler->chain.size.width >> level, ints(1));
    const Ints height = most_ints(sampler->chain.size.height >> level, ints(1));
    const Neighbours x =
        neighbours_of(lookup->at.x, width, sampler->wraps[0], lookup->takes_nearest);
    const Neighbours y =
        neighbours_of(lookup->at.y, height, sampler->wraps[1], lookup->takes_nearest);
    store(footprint->levels, level);
    store(footprint->upper, y.first * width + x.first);
    store(footprint->lower, y.second * width + x.first);
    store(footprint->steps, x.second - x.first);
    footprint->has_only_pairs = bits_of(x.second == x.first + 1) == ALL_LANES;
    footprint->x_weight = x.weight;
    footprint->y_weight = y.weight;
/* A texture seldom stays in the cache from one picture to the next. Neighbouring lanes mostly share
 * their cache lines. */
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane += 4) {
        const uint32_t *texels = sampler->chain.levels[footprint->levels[lane]];
        __builtin_prefetch(texels + footprint->upper[lane]);
        __builtin_prefetch(texels + footprint->lower[lane]);
    }
}

INLINE void fetch(const Sampler *sampler, Footprint *footprint) {
    if (footprint->has_only_pairs) {
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++) {
            const uint32_t *texels = sampler->chain.levels[footprint->levels[lane]];
            const TexelPairs square = {pair_at(texels + footprint->upper[lane]),
                                       pair_at(texels + footprint->lower[lane])};
            memcpy(footprint->texels[lane], &square, sizeof square);
        }
        return;
    }
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t *texels = sampler->chain.levels[footprint->levels[lane]];
        const uint32_t *upper = texels + footprint->upper[lane];
        const uint32_t *lower = texels + footprint->lower[lane];
        footprint->texels[lane][0] = upper[0];
        footprint->texels[lane][1] = upper[footprint->steps[lane]];
        footprint->texels[lane][2] = lower[0];
        footprint->texels[lane][3] = lower[footprint->steps[lane]];
    }
}

INLINE Texels mix_texels(Texels from, Texels to, Ints weight) {
    const Shorts later = (Shorts)(weight | weight << 16);
    const Shorts earlier = 256 - later;
    return (Texels){(from.red_blue * earlier + to.red_blue * later + 128) >> 8,
                    (from.green_alpha * earlier + to.green_alpha * later + 128) >> 8};
}

INLINE Texels filtered(const Footprint *footprint) {
    const Columns square = load_columns(
        (Records){footprint->texels, sizeof footprint->texels[0], lane_numbers, .step = 1});
    return mix_texels(
        mix_texels(texels_of(square.of[0]), texels_of(square.of[1]), footprint->x_weight),
        mix_texels(texels_of(square.of[2]), texels_of(square.of[3]), footprint->x_weight),
        footprint->y_weight);
}

/* Returns the base-two logarithm of the texels that one sample spans, in 256ths. */
INLINE Ints level_of_detail(const Sampler *sampler, const Coordinates *uv) {
    const MkMap *map = sampler->map;
    Floats longest = floats(1);
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        const Floats x = (uv->du[axis] * map->repeat.x + uv->dv[axis] * map->skew.x) *
                         (float)sampler->chain.size.width;
        const Floats y = (uv->dv[axis] * map->repeat.y + uv->du[axis] * map->skew.y) *
                         (float)sampler->chain.size.height;
        longest = most(x * x + y * y, longest);
    }
    return rounded(log_2(least(longest, floats(1e30F))) * 128);
}

INLINE Lookup look_up(const Sampler *sampler, const Surface *surface) {
    const MkMap *map = sampler->map;
    const Coordinates *uv = &surface->uv[map->uses_second_uv];
    const Points at = {
        wrapped(uv->u * map->repeat.x + uv->v * map->skew.x + map->offset.x, sampler->wraps[0]),
        wrapped(1 - (uv->v * map->repeat.y + uv->u * map->skew.y + map->offset.y),
                sampler->wraps[1])};
    const MkMinFilter filter = map->min_filter;
    const bool shrinks_nearest = filter == MK_MIN_NEAREST || filter == MK_MIN_NEAREST_LINEAR ||
                                 filter == MK_MIN_NEAREST_NEAREST;
    const int last_level =
        filter == MK_MIN_LINEAR || filter == MK_MIN_NEAREST ? 0 : sampler->chain.count - 1;
    Ints detail = level_of_detail(sampler, uv);
    const Mask takes_nearest =
        choose_ints(detail > 0, ints(-shrinks_nearest), ints(-map->magnifies_nearest));
    if (filter == MK_MIN_LINEAR_NEAREST || filter == MK_MIN_NEAREST_NEAREST)
        detail = (detail + 128) & ~255;
    return (Lookup){at, least_ints(detail, ints(last_level * 256)), takes_nearest};
}

INLINE bool is_between_levels(const Lookup *lookup) {
    return bits_of((lookup->detail & 255) != 0);
}

INLINE Rgba rgba_of(Texels texels) {
    const Ints red_blue = (Ints)texels.red_blue;
    const Ints green_alpha = (Ints)texels.green_alpha;
    const Triple rgb = {to_floats(red_blue & 255), to_floats(green_alpha & 255),
                        to_floats(red_blue >> 16)};
    return (Rgba){scale(rgb, floats(1.0F / 255)), to_floats(green_alpha >> 16) * (1.0F / 255)};
}

/* Sets one role's texels in up to VECTORS_AT_ONCE surfaces. */
static void read_map(const Sampler *sampler, MkMapRole role, Surface *surfaces, size_t count) {
    Lookup lookups[VECTORS_AT_ONCE];
    Footprint footprints[2 * VECTORS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        lookups[i] = look_up(sampler, &surfaces[i]);
    Footprint *end = footprints;
    for (const Lookup *lookup = lookups; lookup < lookups + count; lookup++) {
        find_footprint(sampler, lookup, lookup->detail >> 8, end++);
        if (is_between_levels(lookup))
            find_footprint(sampler, lookup, (lookup->detail + 255) >> 8, end++);
    }
    for (Footprint *footprint = footprints; footprint < end; footprint++)
        fetch(sampler, footprint);
    const Footprint *next = footprints;
    for (size_t i = 0; i < count; i++) {
        Texels texels = filtered(next++);
        if (is_between_levels(&lookups[i]))
            texels = mix_texels(texels, filtered(next++), lookups[i].detail & 255);
        surfaces[i].texels[role] = rgba_of(texels);
    }
}
