#include "import/gltf/material.h"

#include "import/gltf/texture.h"

typedef enum AlphaMode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

/* Returns false if both of a mesh's sets are taken by others. */
static bool assign_uv_set(MkGltfMaterial *material, size_t set, MkMap *map) {
    size_t slot = 0;
    while (slot < material->uv_set_count && material->uv_sets[slot] != set)
        slot++;
    if (slot == MK_COUNT(material->uv_sets))
        return false;
    material->uv_sets[slot] = set;
    material->uv_set_count += slot == material->uv_set_count;
    map->uses_second_uv = slot == 1;
    return true;
}

static bool read_map(MkGltf *gltf, const MkValue *info, MkMapRole role, MkGltfMaterial *material) {
    MkFinish *finish = &material->finish;
    MkMap *map = &finish->maps[role];
    const bool needs_alpha = role == MK_MAP_COLOR && (finish->blends || finish->cutoff > 0);
    size_t set = 0;
    if (!info->json)
        return true;
    if (!mk_gltf_read_map(gltf, info, needs_alpha ? MK_TEXTURE_ALL : MK_TEXTURE_OPAQUE, map, &set))
        return false;
    MkPhrase key;
    if (map->texture && !assign_uv_set(material, set, map)) {
        mk_warn(
            gltf->diag, "too-many-uv-sets", mk_value_where(info, &key),
            "a material may use two sets of texture coordinates, so this map is left out" MK_CURE
            "let it share a set with another map");
        map->texture = NULL;
    }
    /* At its full factor, an emission whose map is lost would turn the whole surface white. */
    if (!map->texture && role == MK_MAP_EMISSION)
        finish->emission = glms_vec3_zero();
    return true;
}

static bool read_base_color(MkGltf *gltf, const MkValue *value, const MkValue *pbr,
                            MkGltfMaterial *material) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    const MkValue alpha_mode = mk_value_member(value, "alphaMode");
    const MkValue map = mk_value_member(pbr, "baseColorTexture");
    MkFinish *finish = &material->finish;
    int mode = ALPHA_OPAQUE;
    vec4s color = glms_vec4_one();
    if (!mk_value_choice(&alpha_mode, alpha_modes, &mode) ||
        !mk_gltf_number(value, "alphaCutoff", &finish->cutoff) ||
        !mk_gltf_numbers(pbr, "baseColorFactor", color.raw, 4))
        return false;
    color = glms_vec4_clamp(color, 0, 1);
    material->material.kd = glms_vec3(color);
    finish->blends = mode == ALPHA_BLEND;
    finish->cutoff = mode == ALPHA_MASK ? fmaxf(finish->cutoff, 0) : 0;
    finish->opacity = mode == ALPHA_OPAQUE ? 1 : color.w;
    return read_map(gltf, &map, MK_MAP_COLOR, material);
}

static bool read_lit_properties(MkGltf *gltf, const MkValue *value, const MkValue *pbr,
                                MkGltfMaterial *material) {
    const MkValue metal_rough = mk_value_member(pbr, "metallicRoughnessTexture");
    const MkValue normal = mk_value_member(value, "normalTexture");
    const MkValue emissive = mk_value_member(value, "emissiveTexture");
    const MkValue occlusion = mk_value_member(value, "occlusionTexture");
    MkFinish *finish = &material->finish;
    finish->shading = MK_SHADING_METAL_ROUGH;
    finish->metalness = finish->roughness = finish->normal_scale = finish->occlusion_strength = 1;
    MkGltfExtension extension;
    float strength = 1;
    const bool ok =
        mk_gltf_number(mk_gltf_extension(value, "KHR_materials_emissive_strength", &extension),
                       "emissiveStrength", &strength) &&
        mk_gltf_number(pbr, "metallicFactor", &finish->metalness) &&
        mk_gltf_number(pbr, "roughnessFactor", &finish->roughness) &&
        mk_gltf_numbers(value, "emissiveFactor", finish->emission.raw, 3) &&
        mk_gltf_number(&normal, "scale", &finish->normal_scale) &&
        mk_gltf_number(&occlusion, "strength", &finish->occlusion_strength) &&
        read_map(gltf, &emissive, MK_MAP_EMISSION, material) &&
        read_map(gltf, &normal, MK_MAP_NORMAL, material) &&
        read_map(gltf, &metal_rough, MK_MAP_METAL_ROUGH, material) &&
        read_map(gltf, &occlusion, MK_MAP_OCCLUSION, material);
    finish->metalness = glm_clamp_zo(finish->metalness);
    finish->roughness = glm_clamp_zo(finish->roughness);
    finish->occlusion_strength = glm_clamp_zo(finish->occlusion_strength);
    finish->emission =
        glms_vec3_clamp(glms_vec3_scale(finish->emission, strength), 0, (float)MK_MAX_MAGNITUDE);
    return ok;
}

/* An absent value gives glTF's default material. */
static bool read_material(MkGltf *gltf, const MkValue *value, MkGltfMaterial *material) {
    const MkValue pbr = mk_value_member(value, "pbrMetallicRoughness");
    bool is_double_sided = false;
    *material = (MkGltfMaterial){.material.finish = &material->finish, .finish = MK_PLAIN_FINISH};
    material->finish.shading = MK_SHADING_UNLIT;
    if (!mk_gltf_check_object(&pbr) || !mk_gltf_flag(value, "doubleSided", &is_double_sided) ||
        !read_base_color(gltf, value, &pbr, material))
        return false;
    material->finish.is_one_sided = !is_double_sided;
    return mk_gltf_extension(value, "KHR_materials_unlit", &(MkGltfExtension){0})->json ||
           read_lit_properties(gltf, value, &pbr, material);
}

const MkGltfMaterial *mk_gltf_material(MkGltf *gltf, const MkValue *primitive) {
    MkValue value;
    if (!mk_gltf_follow(gltf, primitive, "material", MK_GLTF_MATERIALS, &value))
        return NULL;
    void **loaded =
        value.json ? &gltf->loaded[MK_GLTF_MATERIALS][value.index] : &gltf->default_material;
    if (*loaded)
        return *loaded;
    *loaded = mk_arena_alloc(&gltf->scratch, 1, sizeof(MkGltfMaterial), gltf->diag);
    return *loaded && read_material(gltf, &value, *loaded) ? *loaded : NULL;
}
