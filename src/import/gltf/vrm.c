#include "import/gltf/vrm.h"

/* Exporters of VRM 0 write the index -1 for the normals that a morph target does not have. */
static void drop_absent_normals(const json_t *primitive) {
    const json_t *targets = json_object_get(primitive, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        json_t *target = json_array_get(targets, i);
        if (json_number_value(json_object_get(target, "NORMAL")) == -1)
            json_object_del(target, "NORMAL");
    }
}

/* VRM 1, whose extension has another name, is valid glTF and faces +z, so it needs nothing. */
void mk_gltf_read_vrm(MkGltf *gltf) {
    if (!mk_gltf_extension(&gltf->root, "VRM", &(MkGltfExtension){0})->json)
        return;
    gltf->model->facing = 180;
    for (size_t i = 0; i < mk_gltf_count(gltf, MK_GLTF_MESHES); i++) {
        const json_t *primitives =
            json_object_get(json_array_get(gltf->lists[MK_GLTF_MESHES].json, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++)
            drop_absent_normals(json_array_get(primitives, j));
    }
}
