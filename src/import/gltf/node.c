#include "import/gltf/node.h"

#include "import/gltf/hierarchy.h"
#include "import/gltf/mesh.h"

static bool read_transform(const MkValue *value, MkModelNode *node) {
    vec3s translation = glms_vec3_zero();
    versors rotation = glms_quat_identity();
    node->scale = glms_vec3_one();
    if (!mk_gltf_numbers(value, "translation", translation.raw, 3) ||
        !mk_gltf_numbers(value, "rotation", rotation.raw, 4) ||
        !mk_gltf_numbers(value, "scale", node->scale.raw, 3))
        return false;
    node->transform =
        mk_mat4_mul(mk_translation(translation), mk_quat_mat4(mk_quat_normalize(rotation)));
    float matrix[16];
    if (!json_object_get(value->json, "matrix"))
        return true;
    if (!mk_gltf_numbers(value, "matrix", matrix, MK_COUNT(matrix)))
        return false;
    node->scale = glms_vec3_one();
    for (size_t i = 0; i < MK_COUNT(matrix); i++)
        if (i % 4 != 3)
            node->transform.raw[i / 4][i % 4] = matrix[i];
    return true;
}

/* Leaves both the field of view and the height at 0 if the camera sees nothing. */
static bool read_lens(const MkValue *value, MkModelCamera *camera) {
    const MkValue type = mk_value_member(value, "type");
    int projection = MK_PERSPECTIVE;
    if (!mk_value_choice(&type, mk_projection_names, &projection))
        return false;
    const MkValue lens = mk_value_member(value, mk_projection_names[projection]);
    float extent = 0;
    if (!mk_gltf_number(&lens, projection == MK_PERSPECTIVE ? "yfov" : "ymag", &extent) ||
        !mk_gltf_number(&lens, "znear", &camera->near))
        return false;
    /* Some exporters write the largest float for a view that has no end. */
    const double far = json_number_value(json_object_get(lens.json, "zfar"));
    camera->far = far > camera->near && far <= MK_MAX_MAGNITUDE ? (float)far : 0;
    camera->projection = (MkProjection)projection;
    if (projection == MK_PERSPECTIVE)
        camera->fov = extent > 0 ? (float)mk_clamp(extent / mk_radians(1), 0.01, 179) : 0;
    else
        camera->height = 2 * fabsf(extent);
    return true;
}

static bool read_camera(MkGltf *gltf, const MkValue *owner, MkModelNode *node) {
    MkValue value;
    if (!mk_gltf_follow(gltf, owner, "camera", MK_GLTF_CAMERAS, &value))
        return false;
    if (!value.json)
        return true;
    MkModelCamera *camera = mk_arena_alloc(&gltf->model->arena, 1, sizeof *camera, gltf->diag);
    if (!camera)
        return false;
    camera->name =
        mk_model_copy_name(gltf->model, mk_gltf_name(&value), "camera", value.index, gltf->diag);
    if (!camera->name || !read_lens(&value, camera))
        return false;
    MkPhrase key;
    if (camera->fov > 0 || camera->height > 0)
        node->camera = camera;
    else
        mk_warn(gltf->diag, "camera-left-out", mk_value_where(&value, &key),
                "this camera's view has no height, so it is left out" MK_CURE
                "give it a \"yfov\" or a \"ymag\" above 0");
    return true;
}

static bool read_light(MkGltf *gltf, const MkValue *owner, MkModelNode *node) {
    static const char *const kinds[] = {"directional", "point", "spot", NULL};
    MkGltfExtension extension;
    MkValue value;
    if (!mk_gltf_follow(gltf, mk_gltf_extension(owner, "KHR_lights_punctual", &extension), "light",
                        MK_GLTF_LIGHTS, &value))
        return false;
    if (!value.json)
        return true;
    const MkValue type = mk_value_member(&value, "type");
    const MkValue spot = mk_value_member(&value, "spot");
    MkModelLight *light = mk_arena_alloc(&gltf->model->arena, 1, sizeof *light, gltf->diag);
    int kind = 0;
    if (!light || !mk_gltf_require(&type) || !mk_value_choice(&type, kinds, &kind))
        return false;
    *light = (MkModelLight){(MkModelLightKind)kind, glms_vec3_one(), .intensity = 1,
                            .outer_angle = (float)M_PI_4};
    node->light = light;
    return mk_gltf_numbers(&value, "color", light->color.raw, 3) &&
           mk_gltf_number(&value, "intensity", &light->intensity) &&
           mk_gltf_number(&value, "range", &light->range) &&
           mk_gltf_number(&spot, "innerConeAngle", &light->inner_angle) &&
           mk_gltf_number(&spot, "outerConeAngle", &light->outer_angle);
}

/* A node that has no name of its own goes by its mesh's, if that has one. */
static const char *name_of(const MkGltf *gltf, const MkValue *value, const MkModelNode *node) {
    const char *name = mk_gltf_name(value);
    if ((name && *name) || !node->mesh)
        return name;
    const MkValue mesh =
        mk_value_item(&gltf->lists[MK_GLTF_MESHES],
                      (size_t)json_number_value(json_object_get(value->json, "mesh")));
    return mk_gltf_name(&mesh);
}

static bool read_node(MkGltf *gltf, const MkValue *value, MkGltfLink link, const uint32_t *places) {
    const json_t *is_joint = json_object_get(json_object_get(value->json, "extras"), "joint");
    MkModelNode node = {.parent = link.parent == MK_NONE ? MK_NONE : places[link.parent],
                        .is_joint = {link.is_in_skin || json_is_true(is_joint),
                                     link.is_in_skin || json_is_boolean(is_joint)}};
    if (!read_transform(value, &node) ||
        (link.is_shown && (!mk_gltf_read_node_mesh(gltf, value, places, &node) ||
                           !read_camera(gltf, value, &node) || !read_light(gltf, value, &node))))
        return false;
    node.name = mk_model_copy_name(gltf->model, name_of(gltf, value, &node), "node", value->index,
                                   gltf->diag);
    return node.name && (mk_array_push(&gltf->model->nodes, node) || mk_fail_memory(gltf->diag));
}

const uint32_t *mk_gltf_read_nodes(MkGltf *gltf) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_NODES);
    uint32_t *places = mk_arena_alloc(&gltf->scratch, count, sizeof *places, gltf->diag);
    MkGltfHierarchy hierarchy;
    if (!places || !mk_gltf_read_hierarchy(gltf, &hierarchy))
        return NULL;
    uint32_t needed = 0;
    for (size_t i = 0; i < count; i++)
        places[hierarchy.order[i]] =
            hierarchy.links[hierarchy.order[i]].is_needed ? needed++ : MK_NONE;
    for (size_t i = 0; i < count; i++) {
        const MkValue value = mk_value_item(&gltf->lists[MK_GLTF_NODES], hierarchy.order[i]);
        if (places[value.index] != MK_NONE &&
            !read_node(gltf, &value, hierarchy.links[value.index], places))
            return NULL;
    }
    return places;
}
