/* Reads shadow maps. Each function follows its namesake in render/gl/shaders/shadows.glsl, which
 * explains it. */
#pragma once

#include "render/cpu/canvas.h"

/* Where points fall in a map. */
typedef struct MapPlace {
    Points texel;
    Floats depth, texel_size;
    Points slant; /* of a lamp's ray: x and y over z */
} MapPlace;

INLINE Floats along_axis(vec4s axis, Triple position) {
    return dot(triple(glms_vec3(axis)), position) + axis.w;
}

INLINE Triple to_map_space(const MkShadowMap *map, Triple position) {
    return (Triple){along_axis(map->axes[0], position), along_axis(map->axes[1], position),
                    along_axis(map->axes[2], position)};
}

INLINE Floats map_weight(const MkShadowMap *map, Triple position, Triple in_map) {
    if (map->is_lamp != 0)
        return choose(most(magnitude(in_map.x), magnitude(in_map.y)) < in_map.z, floats(1),
                      floats(0));
    return saturated(map->fade.y - position.z * map->fade.x) *
           saturated(map->fade.w - position.z * map->fade.z);
}

INLINE MapPlace place_in_map(const MkShadowMap *map, Triple at) {
    MapPlace place = {.depth = at.z, .texel_size = floats(1 / map->scale)};
    if (map->is_lamp != 0) {
        const Floats over_z = 1 / most(at.z, floats(1e-30F));
        place.slant = (Points){at.x * over_z, at.y * over_z};
        place.texel_size *= at.z;
        at = (Triple){place.slant.x, place.slant.y, at.z};
    }
    place.texel = (Points){at.x * map->scale + map->offset.x, at.y * map->scale + map->offset.y};
    return place;
}

INLINE Mask is_well_inside(const MkShadowMap *map, Points texel, float margin) {
    return (texel.x > margin) & (texel.y > margin) & (texel.x < map->width - 1 - margin) &
           (texel.y < map->height - 1 - margin);
}

/* These are the weights and the allowances of the taps along one axis. */
typedef struct Taps {
    Floats weights[8], allowances[8], total;
} Taps;

INLINE void set_taps(Taps *taps, int count, Floats first, Floats slope) {
    taps->total = floats(0);
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        const Floats offset = first + (float)i;
        const Floats bump = positive(1 - offset * offset * (4 / (float)(count * count)));
        taps->weights[i] = bump * bump;
        taps->allowances[i] = least(offset * slope, floats(0)) - 0.15F * magnitude(offset);
        taps->total += taps->weights[i];
    }
}

INLINE Floats filter_shadow(const MkShadows *shadows, const MkShadowMap *map, const MapPlace *place,
                            Points slope, int count) {
    const Ints left = rounded_down(place->texel.x) - (count / 2 - 1);
    const Ints top = rounded_down(place->texel.y) - (count / 2 - 1);
    Taps columns;
    Taps rows;
    set_taps(&columns, count, to_floats(left) - place->texel.x, slope.x);
    set_taps(&rows, count, to_floats(top) - place->texel.y, slope.y);
    const int width = (int)map->width;
    uint32_t corners[LANES];
    store(corners, top * width + left);
    const Floats per_depth = 0.5F / place->texel_size;
    Floats sum = floats(0);
    for (int y = 0; y < count; y++) {
        const float *row = shadows->texels + (size_t)map->first + (size_t)y * (size_t)width;
        Floats of_row = floats(0);
#pragma GCC unroll 2
        for (int x = 0; x < count; x += 4) {
            const Columns depths =
                load_columns((Records){row + x, sizeof(float), corners, .step = 1});
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                of_row += columns.weights[x + i] *
                          saturated((place->depth - depths.of[i]) * per_depth +
                                    (columns.allowances[x + i] + rows.allowances[y]));
        }
        sum += rows.weights[y] * of_row;
    }
    return sum / (columns.total * rows.total);
}

/* `wanted` spares the work where none of those lanes is in the map. */
static Floats shadow_in_map(const MkShadows *shadows, const MkShadowMap *map, Triple in_map,
                            Triple normal, Mask wanted) {
    const int taps = shadows->taps;
    const Triple facing = {dot(triple(glms_vec3(map->axes[0])), normal),
                           dot(triple(glms_vec3(map->axes[1])), normal),
                           dot(triple(glms_vec3(map->axes[2])), normal)};
    const Floats step = (map->is_lamp != 0 ? in_map.z : floats(1)) * (1 / map->scale);
    MapPlace place = place_in_map(map, along(in_map, facing, step));
    const float margin = (float)taps / 2;
    wanted &= is_well_inside(map, place.texel, margin);
    if (!bits_of(wanted))
        return floats(0);
    place.texel = (Points){choose(wanted, place.texel.x, floats(margin)),
                           choose(wanted, place.texel.y, floats(margin))};
    const Floats steepness =
        0.5F / most(-dot(facing, (Triple){place.slant.x, place.slant.y, floats(1)}), floats(0.08F));
    const Points slope = {facing.x * steepness, facing.y * steepness};
    return choose(wanted,
                  taps == 4 ? filter_shadow(shadows, map, &place, slope, 4)
                            : filter_shadow(shadows, map, &place, slope, 8),
                  floats(0));
}

/* `facing` is the dot product of the normal and the direction towards the light. */
static Floats light_reaching(const MkShadows *shadows, size_t light, Triple position, Triple normal,
                             Floats facing) {
    const MkLightShadows *own = &shadows->lights[light];
    Floats shadow = floats(0);
    for (const MkShadowMap *map = own->maps; map < own->maps + own->count; map++) {
        const Triple in_map = to_map_space(map, position);
        const Floats weight = map_weight(map, position, in_map);
        const Mask wanted = (weight > 0) & (facing > 0);
        if (bits_of(wanted))
            shadow += weight * shadow_in_map(shadows, map, in_map, normal, wanted);
    }
    return positive(1 - shadow);
}
