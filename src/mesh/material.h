/* Surface materials. */
#pragma once

#include "base/hash.h"
#include "base/maths.h"
#include "image/texture.h"

/* A diffuse colour brighter than this is taken to have been written on a scale of 0 to 255. */
#define MK_BYTE_SCALE_THRESHOLD 16.0F

/* A map lays a texture on a surface. It is read at uv * repeat + offset. */
typedef struct MkMap {
    const MkTexture *texture; /* NULL if the map is not in use */
    vec2s repeat, offset;
    bool clamps; /* beyond 0 and 1 the texture's edge goes on, instead of the texture repeating */
} MkMap;

#define MK_NO_MAP                                                                                  \
    {                                                                                              \
        .repeat = { {1, 1} }                                                                       \
    }

/* A map's role is what it multiplies. */
typedef enum MkMapRole {
    /* The diffuse colour and the opacity; also the emission, unless that has its own map. */
    MK_MAP_COLOR,
    MK_MAP_EMISSION,
    MK_MAP_OPACITY, /* only its alpha is used */
    MK_MAP_COUNT,
} MkMapRole;

/* A finish holds the properties that go beyond a basic material's diffuse colour, specular colour
 * and shininess: emission, transparency and maps. */
typedef struct MkFinish {
    vec3s emission;
    float opacity;
    /* If this is false, the surface is alpha-tested: it has holes where the maps leave it less
     * than half opaque, and is solid elsewhere. */
    bool blends;
    MkMap maps[MK_MAP_COUNT];
} MkFinish;

#define MK_PLAIN_FINISH ((MkFinish){.opacity = 1, .maps = {MK_NO_MAP, MK_NO_MAP, MK_NO_MAP}})

typedef struct MkMaterial {
    vec3s kd, ks; /* the diffuse and specular colours */
    float shininess;
    const MkFinish *finish; /* NULL means MK_PLAIN_FINISH, and costs nothing extra to draw */
} MkMaterial;

static inline bool mk_map_has_alpha(const MkMap *map) {
    return map->texture && map->texture->has_alpha;
}

static inline bool mk_material_is_see_through(const MkMaterial *material) {
    const MkFinish *finish = material->finish;
    return finish && (finish->blends || mk_map_has_alpha(&finish->maps[MK_MAP_COLOR]) ||
                      mk_map_has_alpha(&finish->maps[MK_MAP_OPACITY]));
}

/* Returns the opacity below which a surface is not drawn. It matches shaders/shade.glsl. */
static inline float mk_finish_least_opacity(const MkFinish *finish) {
    return finish->blends ? 0.02F : 0.5F;
}

bool mk_finish_has_maps(const MkFinish *finish);
bool mk_maps_equal(const MkMap *a, const MkMap *b);

/* Stored frames and golden images record this hash, so a new property must count only where it
 * differs from its default. */
uint64_t mk_material_hash(uint64_t hash, const MkMaterial *material);
