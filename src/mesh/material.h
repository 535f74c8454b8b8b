/* What a surface is made of. */
#pragma once

#include "base/hash.h"
#include "base/maths.h"
#include "image/texture.h"

/* No one means a diffuse colour this bright, except on a scale of 0 to 255. */
#define MK_BYTE_SCALE_THRESHOLD 16.0F

/* All that the course's materials lack. */
typedef struct MkFinish {
    vec3s emission;
    float opacity;
    bool blends;  /* else what the texture leaves less than half opaque is a hole, and the rest is
                     solid */
    vec2s repeat; /* of the texture, across the mesh */
    const MkTexture
        *texture; /* multiplies the diffuse colour, the emission and the opacity; or NULL */
} MkFinish;

#define MK_PLAIN_FINISH ((MkFinish){.opacity = 1, .repeat = {{1, 1}}})

typedef struct MkMaterial {
    vec3s kd, ks;
    float shininess;
    const MkFinish *finish; /* NULL for a plain one, which costs nothing more */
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
