#include "jobs/export/gltf_lights.h"

uint32_t mk_gltf_add_camera(MkGltfDocument *document, const MkModelCamera *camera) {
    const bool is_perspective = camera->projection == MK_PERSPECTIVE;
    const char *type = mk_projection_names[camera->projection];
    /* Manikin reads some files that break glTF's rules on these distances. */
    const float near = camera->near > 0 ? camera->near : is_perspective ? 0.01F : 0;
    json_t *lens = is_perspective
                       ? json_pack("{so}", "yfov", mk_json_float((float)mk_radians(camera->fov)))
                       : json_pack("{soso}", "xmag", mk_json_float(camera->height / 2), "ymag",
                                   mk_json_float(camera->height / 2));
    lens = mk_json_set(lens, "znear", mk_json_float(near));
    if (camera->far > near || !is_perspective)
        lens = mk_json_set(lens, "zfar",
                           mk_json_float(camera->far > near ? camera->far : 2 * near + 1e4F));
    return mk_gltf_share(
        document, MK_GLTF_OUT_CAMERAS,
        json_pack("{sossso}", "name", mk_json_text(camera->name), "type", type, type, lens));
}

uint32_t mk_gltf_add_light(MkGltfDocument *document, const MkModelLight *light) {
    static const char *const types[] = {"directional", "point", "spot"};
    /* A colour may not exceed 1, so the excess goes into the intensity. */
    const float excess = fmaxf(glms_vec3_max(light->color), 1);
    const vec3s color = glms_vec3_clamp(glms_vec3_divs(light->color, excess), 0, 1);
    const double intensity = mk_clamp((double)light->intensity * excess, 0, MK_MAX_MAGNITUDE);
    json_t *result =
        json_pack("{sssoso}", "type", types[light->kind], "color", mk_json_floats(color.raw, 3),
                  "intensity", mk_json_float((float)intensity));
    if (light->kind != MK_LIGHT_DIRECTIONAL && light->range > 0)
        result = mk_json_set(result, "range", mk_json_float(light->range));
    if (light->kind == MK_LIGHT_SPOT) {
        /* The cones must differ, and stay under a right angle even once they are rounded. */
        const float outer = glm_clamp(light->outer_angle, 1e-4F, 1.570796F);
        const float inner = glm_clamp(light->inner_angle, 0, outer * 0.9999F);
        result = mk_json_set(result, "spot",
                             json_pack("{soso}", "innerConeAngle", mk_json_float(inner),
                                       "outerConeAngle", mk_json_float(outer)));
    }
    return mk_gltf_share(document, MK_GLTF_OUT_LIGHTS, result);
}

/* A white surface that faces a light of pi lux is shown at full brightness. */
uint32_t mk_gltf_add_script_light(MkGltfDocument *document, const MkTrait *trait, float distance) {
    const bool is_lamp = trait->kind == MK_TRAIT_LAMP;
    const double reach = trait->light.range > 0 ? trait->light.range / 2 : distance;
    const double intensity = fmin(is_lamp ? M_PI * reach * reach : M_PI, MK_MAX_MAGNITUDE);
    return mk_gltf_add_light(
        document, &(MkModelLight){.kind = is_lamp ? MK_LIGHT_POINT : MK_LIGHT_DIRECTIONAL,
                                  .color = trait->light.color,
                                  .intensity = (float)intensity,
                                  .range = trait->light.range});
}
