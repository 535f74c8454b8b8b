#include "import/assets/fixed_part.h"

#include "base/source.h"

bool mk_model_add_fixed_part(MkModel *model, MkMesh *mesh, const char *name, MkDiag *diag) {
    if (!mk_model_add_mesh(model, mesh, diag))
        return false;
    name = mk_model_copy_name(model, name && *name ? name : mk_source_stem(model->path).text,
                              "part", model->nodes.count, diag);
    const MkModelNode node = {.transform = glms_mat4_identity(),
                              .scale = glms_vec3_one(),
                              .parent = MK_NONE,
                              .name = name,
                              .is_joint = {.value = false, .is_set = true},
                              .mesh = mesh,
                              .mesh_name = name};
    return name && (mk_array_push(&model->nodes, node) || mk_fail_memory(diag));
}
