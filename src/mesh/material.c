#include "mesh/material.h"

#include "base/hash.h"

uint64_t mk_material_hash(uint64_t hash, const MkMaterial *material) {
    const MkFinish finish = material->finish ? *material->finish : MK_PLAIN_FINISH;
    const vec3s values[] = {material->kd,
                            material->ks,
                            finish.emission,
                            {{material->shininess, finish.opacity, finish.blends}},
                            {{finish.repeat.x, finish.repeat.y, 0}}};
    return mk_hash_bytes(hash ^ (finish.texture ? finish.texture->hash : 0), values, sizeof values);
}
