/* Surface materials. */
#pragma once

#include "base/hash.h"
#include "base/maths.h"
#include "image/texture.h"

/* A diffuse colour brighter than this is taken to have been written on a scale of 0 to 255. */
#define MK_BYTE_SCALE_THRESHOLD 16.0F

/* A finish holds the properties that go beyond a basic material's diffuse colour, specular colour
 * and shininess: emission, transparency and a texture. */
typedef struct MkFinish {
    vec3s emission;
    float opacity;
    /* If this is false, the surface is alpha-tested: it has holes where the texture leaves it less
     * than half opaque, and is solid elsewhere. */
    bool blends;
    vec2s repeat; /* how often the texture repeats across the mesh, in u and v */
    /* The texture multiplies the diffuse colour, the emission and the opacity. It may be NULL. */
    const MkTexture *texture;
} MkFinish;

#define MK_PLAIN_FINISH ((MkFinish){.opacity = 1, .repeat = {{1, 1}}})

typedef struct MkMaterial {
    vec3s kd, ks; /* the diffuse and specular colours */
    float shininess;
    const MkFinish *finish; /* NULL means MK_PLAIN_FINISH, and costs nothing extra to draw */
} MkMaterial;

static inline bool mk_material_is_see_through(const MkMaterial *material) {
    const MkFinish *finish = material->finish;
    return finish && (finish->blends || (finish->texture && finish->texture->has_alpha));
}

static inline uint64_t mk_material_hash(uint64_t hash, const MkMaterial *material) {
    const MkFinish finish = material->finish ? *material->finish : MK_PLAIN_FINISH;
    const vec3s values[] = {material->kd,
                            material->ks,
                            finish.emission,
                            {{material->shininess, finish.opacity, finish.blends}},
                            {{finish.repeat.x, finish.repeat.y, 0}}};
    return mk_hash_bytes(hash ^ (finish.texture ? finish.texture->hash : 0), values, sizeof values);
}
