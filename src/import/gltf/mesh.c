#include "import/gltf/mesh.h"

#include "import/gltf/accessor.h"
#include "import/gltf/primitive.h"

#include <string.h>

typedef struct Mesh {
    const MkMesh *mesh; /* NULL if it has no triangles */
    const char *name;
    const float *weights;
    size_t joint_count; /* the least that a skin for it must have */
} Mesh;

/* glTF has no place for the names of targets. By convention they are among the mesh's extras, and
 * VRM's exporters put them among its primitives'. */
static bool name_targets(MkGltf *gltf, const MkValue *value, MkMesh *mesh) {
    const json_t *primitive = json_array_get(json_object_get(value->json, "primitives"), 0);
    const json_t *names = json_object_get(json_object_get(value->json, "extras"), "targetNames");
    if (!names)
        names = json_object_get(json_object_get(primitive, "extras"), "targetNames");
    for (size_t i = 0; i < mk_morph_target_count(mesh); i++) {
        MkMorphTarget *target = &mesh->deformer->targets.items[i];
        target->name = mk_model_copy_name(gltf->model, json_string_value(json_array_get(names, i)),
                                          "morph", i, gltf->diag);
        if (!target->name)
            return false;
    }
    return true;
}

/* Leaves `weights` unchanged if the owner has none. Tools that add or remove morph targets often
 * forget this list, so it may have any length. */
static bool read_weights(MkGltf *gltf, const MkValue *owner, const MkMesh *mesh,
                         const float **weights) {
    const MkValue list = mk_value_member(owner, "weights");
    const size_t count = mk_morph_target_count(mesh);
    if (count == 0 || json_array_size(list.json) == 0)
        return true;
    float *numbers = mk_arena_alloc(&gltf->model->arena, count, sizeof *numbers, gltf->diag);
    *weights = numbers;
    for (size_t i = 0; numbers && i < count; i++) {
        const MkValue item = mk_value_item(&list, i);
        double number = 0;
        if (!mk_value_number(&item, &number))
            return false;
        numbers[i] = (float)number;
    }
    return numbers != NULL;
}

static bool read_mesh(MkGltf *gltf, const MkValue *value, Mesh *result) {
    const MkValue primitives = mk_value_member(value, "primitives");
    MkSurface *surfaces = mk_arena_alloc(&gltf->scratch, json_array_size(primitives.json),
                                         sizeof *surfaces, gltf->diag);
    size_t count = 0;
    for (size_t i = 0; surfaces && i < json_array_size(primitives.json); i++) {
        const MkValue primitive = mk_value_item(&primitives, i);
        if (!mk_gltf_read_primitive(gltf, &primitive, &surfaces[count]))
            return false;
        count += surfaces[count].index_count > 0;
    }
    if (count == 0)
        return surfaces != NULL;
    MkMesh *mesh =
        mk_model_add_mesh(gltf->model, mk_mesh_assemble(surfaces, count, gltf->diag), gltf->diag);
    result->mesh = mesh;
    result->name = mesh ? mk_model_copy_name(gltf->model, mk_gltf_name(value), "mesh", value->index,
                                             gltf->diag)
                        : NULL;
    for (size_t i = 0; mesh && mesh->deformer && i < mesh->deformer->bones.count; i++)
        if (mesh->deformer->bones.items[i] >= result->joint_count)
            result->joint_count = (size_t)mesh->deformer->bones.items[i] + 1;
    return result->name && name_targets(gltf, value, mesh) &&
           read_weights(gltf, value, mesh, &result->weights);
}

static bool read_inverse_binds(MkGltf *gltf, const MkValue *skin, MkSkinJoint *joints,
                               size_t count) {
    const MkValue index = mk_value_member(skin, "inverseBindMatrices");
    MkAccessor *accessor = NULL;
    if (!mk_gltf_find_accessor(gltf, &index, 16, 16, &accessor))
        return false;
    if (!accessor)
        return true;
    if (accessor->elements.count < count)
        return mk_gltf_fail(
            &index,
            "accessors[%zu] has %zu matrices, and the skin has %zu joints" MK_GLTF_EXPORT_AGAIN,
            accessor->value.index, accessor->elements.count, count);
    const float *numbers = mk_accessor_floats(gltf, accessor, MK_FLOATS_EXACT);
    /* The last row stays as it is in the identity, which is all that glTF allows. */
    for (size_t i = 0; numbers && i < 4 * count; i++)
        memcpy(joints[i / 4].inverse_bind.raw[i % 4], numbers + 4 * i, sizeof(vec3s));
    return numbers != NULL;
}

/* The joints' indices were checked when the nodes were chosen. */
static const MkSkin *read_skin(MkGltf *gltf, const MkValue *value, const uint32_t *places) {
    void **loaded = &gltf->loaded[MK_GLTF_SKINS][value->index];
    if (*loaded)
        return *loaded;
    const json_t *indices = json_object_get(value->json, "joints");
    const size_t count = json_array_size(indices);
    MkSkinJoint *joints = mk_arena_alloc(&gltf->model->arena, count, sizeof *joints, gltf->diag);
    MkSkin *skin = *loaded =
        joints ? mk_arena_alloc(&gltf->model->arena, 1, sizeof *skin, gltf->diag) : NULL;
    if (!skin)
        return NULL;
    *skin = (MkSkin){joints, count};
    for (size_t i = 0; i < count; i++)
        joints[i] = (MkSkinJoint){glms_mat4_identity(),
                                  places[(size_t)json_number_value(json_array_get(indices, i))]};
    return read_inverse_binds(gltf, value, joints, count) ? skin : NULL;
}

static const Mesh *load_mesh(MkGltf *gltf, const MkValue *value) {
    void **loaded = &gltf->loaded[MK_GLTF_MESHES][value->index];
    if (*loaded)
        return *loaded;
    *loaded = mk_arena_alloc(&gltf->scratch, 1, sizeof(Mesh), gltf->diag);
    return *loaded && read_mesh(gltf, value, *loaded) ? *loaded : NULL;
}

bool mk_gltf_read_node_mesh(MkGltf *gltf, const MkValue *value, const uint32_t *places,
                            MkModelNode *node) {
    MkValue mesh_value;
    MkValue skin;
    if (!mk_gltf_follow(gltf, value, "mesh", MK_GLTF_MESHES, &mesh_value) ||
        !mk_gltf_follow(gltf, value, "skin", MK_GLTF_SKINS, &skin))
        return false;
    if (!mesh_value.json)
        return true;
    const Mesh *mesh = load_mesh(gltf, &mesh_value);
    if (!mesh || !mesh->mesh)
        return mesh != NULL;
    gltf->morph_count += mk_morph_target_count(mesh->mesh);
    if (gltf->morph_count > MK_MAX_MORPH_TARGETS)
        return mk_value_fail(value, "model-too-large",
                             "with this node there are more than %d morph targets, counting each "
                             "instance" MK_CURE "use fewer copies, or simpler meshes",
                             MK_MAX_MORPH_TARGETS);
    node->mesh = mesh->mesh;
    node->mesh_name = mesh->name;
    node->weights = mesh->weights;
    node->skin = skin.json ? read_skin(gltf, &skin, places) : NULL;
    if (node->skin && node->skin->count < mesh->joint_count) {
        const MkValue joints = mk_value_member(&skin, "joints");
        return mk_gltf_fail(&joints,
                            "meshes[%zu] is weighted to joint %zu, which is out of range, because "
                            "the skin has %zu" MK_GLTF_EXPORT_AGAIN,
                            mesh_value.index, mesh->joint_count - 1, node->skin->count);
    }
    return (node->skin || !skin.json) && read_weights(gltf, value, node->mesh, &node->weights);
}
