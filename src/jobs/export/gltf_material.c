#include "jobs/export/gltf_material.h"

#include "base/elementary.h"
#include "base/elementary_floats.h"
#include "jobs/export/appearance.h"

typedef struct Writer {
    MkGltfDocument *document;
    const MkMesh *mesh;
    bool ok;
} Writer;

static uint32_t add_image(Writer *writer, MkExportPicture picture) {
    MkGltfDocument *document = writer->document;
    const uint64_t hash = mk_export_picture_hash(picture);
    uint32_t index = 0;
    if (mk_gltf_recall(document, hash, &index))
        return index;
    MkBuffer file = {0};
    writer->ok = writer->ok && mk_export_picture_encode(picture, &file, document->diag);
    if (writer->ok)
        index = mk_gltf_share(
            document, MK_GLTF_OUT_IMAGES,
            json_pack("{siss}", "bufferView",
                      mk_gltf_add_view(document, mk_buffer_bytes(&file), MK_GLTF_NO_TARGET),
                      "mimeType", mk_export_picture_is_jpeg(picture) ? "image/jpeg" : "image/png"));
    mk_buffer_free(&file);
    return mk_gltf_remember(document, hash, index);
}

static uint32_t add_sampler(MkGltfDocument *document, const MkMap *map) {
    /* The codes are OpenGL's, in the order of our enums. */
    static const int wraps[] = {10497, 33071, 33648};
    static const int filters[] = {9987, 9985, 9986, 9984, 9729, 9728};
    return mk_gltf_share(
        document, MK_GLTF_OUT_SAMPLERS,
        json_pack("{sisisisi}", "wrapS", wraps[map->wraps[0]], "wrapT", wraps[map->wraps[1]],
                  "minFilter", filters[map->min_filter], "magFilter",
                  filters[map->magnifies_nearest ? MK_MIN_NEAREST : MK_MIN_LINEAR]));
}

/* glTF scales, turns and then shifts coordinates whose v runs down. Ours runs up, so v becomes 1 -
 * v both before and after the map's own transform. */
static json_t *with_transform(MkGltfDocument *document, json_t *info, const MkMap *map) {
    const vec2s repeat = map->repeat;
    const vec2s skew = map->skew;
    const float radians = skew.y != 0   ? mk_atan2f(skew.y, repeat.x)
                          : skew.x != 0 ? mk_atan2f(-skew.x, repeat.y)
                                        : 0;
    const float scale[] = {repeat.x * mk_cosf(radians) + skew.y * mk_sinf(radians),
                           repeat.y * mk_cosf(radians) - skew.x * mk_sinf(radians)};
    const float offset[] = {map->offset.x + skew.x, 1 - repeat.y - map->offset.y};
    if (radians == 0 && scale[0] == 1 && scale[1] == 1 && offset[0] == 0 && offset[1] == 0)
        return info;
    return mk_gltf_extend(document, info, "KHR_texture_transform",
                          json_pack("{sososo}", "offset", mk_json_floats(offset, 2), "rotation",
                                    mk_json_float(radians), "scale", mk_json_floats(scale, 2)));
}

/* Sets a member of `owner` to the picture, if there is one. `info` has any further members. */
static json_t *with_map(Writer *writer, json_t *owner, const char *key, MkExportPicture picture,
                        json_t *info) {
    MkGltfDocument *document = writer->document;
    const MkMap *map = picture.map;
    if (!map->texture) {
        json_decref(info);
        return owner;
    }
    const uint32_t image = add_image(writer, picture);
    const uint32_t texture =
        mk_gltf_share(document, MK_GLTF_OUT_TEXTURES,
                      json_pack("{sisi}", "source", image, "sampler", add_sampler(document, map)));
    info = mk_json_set(info, "index", json_integer(texture));
    if (map->uses_second_uv && writer->mesh->second_uvs)
        info = mk_json_set(info, "texCoord", json_integer(1));
    return mk_json_set(owner, key, with_transform(document, info, map));
}

static MkExportPicture picture_of(const MkFinish *finish, MkMapRole role) {
    return (MkExportPicture){.map = &finish->maps[role]};
}

static void convert_to_metal_rough(MkMaterial *material, MkFinish *finish, const MkMesh *mesh) {
    finish->shading = MK_SHADING_METAL_ROUGH;
    finish->metalness = 0;
    finish->roughness = mk_roughness_of_highlight(material);
    finish->emission = mk_export_linear_color(finish->emission);
    if (!mk_material_is_see_through(material, mesh->colors))
        finish->cutoff = 0;
    if (!finish->maps[MK_MAP_EMISSION].texture && !glms_vec3_eq(finish->emission, 0))
        finish->maps[MK_MAP_EMISSION] = finish->maps[MK_MAP_COLOR];
    material->kd = mk_export_linear_color(material->kd);
}

static json_t *describe_surface(Writer *writer, vec3s color, const MkFinish *finish) {
    const vec4s factor = glms_vec4_clamp(glms_vec4(color, finish->opacity), 0, 1);
    json_t *surface =
        json_pack("{sososo}", "baseColorFactor", mk_json_floats(factor.raw, 4), "metallicFactor",
                  mk_json_float(finish->metalness), "roughnessFactor",
                  mk_json_float(finish->shading == MK_SHADING_UNLIT ? 1 : finish->roughness));
    surface =
        with_map(writer, surface, "baseColorTexture", mk_color_picture(finish), json_object());
    return with_map(writer, surface, "metallicRoughnessTexture",
                    picture_of(finish, MK_MAP_METAL_ROUGH), json_object());
}

static json_t *with_emission(Writer *writer, json_t *result, const MkFinish *finish) {
    const float strength = fmaxf(glms_vec3_max(finish->emission), 1);
    const vec3s factor = glms_vec3_clamp(glms_vec3_divs(finish->emission, strength), 0, 1);
    if (glms_vec3_eq(factor, 0))
        return result;
    if (strength > 1)
        result = mk_gltf_extend(writer->document, result, "KHR_materials_emissive_strength",
                                json_pack("{so}", "emissiveStrength", mk_json_float(strength)));
    return with_map(writer, mk_json_set(result, "emissiveFactor", mk_json_floats(factor.raw, 3)),
                    "emissiveTexture", picture_of(finish, MK_MAP_EMISSION), json_object());
}

static json_t *describe(Writer *writer, vec3s color, const MkFinish *finish) {
    const bool is_masked = !finish->blends && finish->cutoff > 0;
    const char *alpha_mode = is_masked ? "MASK" : "OPAQUE";
    json_t *result = json_pack(
        "{sosssb}", "pbrMetallicRoughness", describe_surface(writer, color, finish), "alphaMode",
        finish->blends ? "BLEND" : alpha_mode, "doubleSided", !finish->is_one_sided);
    if (is_masked)
        result = mk_json_set(result, "alphaCutoff", mk_json_float(finish->cutoff));
    if (finish->shading == MK_SHADING_UNLIT)
        return mk_gltf_extend(writer->document, result, "KHR_materials_unlit", json_object());
    result = with_map(writer, result, "normalTexture", picture_of(finish, MK_MAP_NORMAL),
                      json_pack("{so}", "scale", mk_json_float(finish->normal_scale)));
    result = with_map(writer, result, "occlusionTexture", picture_of(finish, MK_MAP_OCCLUSION),
                      json_pack("{so}", "strength", mk_json_float(finish->occlusion_strength)));
    return with_emission(writer, result, finish);
}

bool mk_gltf_add_material(MkGltfDocument *document, const MkMaterial *material, const MkMesh *mesh,
                          uint32_t *index) {
    Writer writer = {document, mesh, true};
    MkMaterial own = *material;
    MkFinish finish = mk_export_finish(material, mesh);
    if (finish.shading == MK_SHADING_BLINN_PHONG)
        convert_to_metal_rough(&own, &finish, mesh);
    *index = mk_gltf_share(document, MK_GLTF_OUT_MATERIALS, describe(&writer, own.kd, &finish));
    return writer.ok;
}
