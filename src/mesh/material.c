#include "mesh/material.h"

bool mk_finish_has_maps(const MkFinish *finish) {
    for (MkMapRole role = 0; role < MK_MAP_COUNT; role++)
        if (finish->maps[role].texture)
            return true;
    return false;
}

bool mk_maps_equal(const MkMap *a, const MkMap *b) {
    return a->texture == b->texture && glms_vec2_eqv(a->repeat, b->repeat) &&
           glms_vec2_eqv(a->offset, b->offset) && glms_vec2_eqv(a->skew, b->skew) &&
           a->wraps[0] == b->wraps[0] && a->wraps[1] == b->wraps[1] &&
           a->min_filter == b->min_filter && a->magnifies_nearest == b->magnifies_nearest &&
           a->uses_second_uv == b->uses_second_uv;
}

static uint64_t hash_map(uint64_t hash, MkMapRole role, const MkMap *map) {
    const vec2s values[] = {map->repeat, map->offset, {{(float)role, (float)map->wraps[0]}}};
    return mk_hash_bytes(hash ^ map->texture->hash, values, sizeof values);
}

uint64_t mk_material_hash(uint64_t hash, const MkMaterial *material) {
    const MkFinish *finish = material->finish ? material->finish : &MK_PLAIN_FINISH;
    const MkMap *color = &finish->maps[MK_MAP_COLOR];
    const vec3s values[] = {material->kd,
                            material->ks,
                            finish->emission,
                            {{material->shininess, finish->opacity, finish->blends}},
                            {{color->repeat.x, color->repeat.y, 0}}};
    hash = mk_hash_bytes(hash ^ (color->texture ? color->texture->hash : 0), values, sizeof values);
    for (MkMapRole role = 0; role < MK_MAP_COUNT; role++) {
        const MkMap *map = &finish->maps[role];
        if (map->texture && (role != MK_MAP_COLOR || map->wraps[0] != MK_WRAP_REPEAT ||
                             !glms_vec2_eq(map->offset, 0)))
            hash = hash_map(hash, role, map);
    }
    return hash;
}
