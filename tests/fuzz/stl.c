#include "fuzz.h"

#include "import/stl/stl.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MkDiag diag = fuzz_diag();
    MkModel model = {.path = "input.stl"};
    const bool ok =
        mk_stl_read(&model, &(MkModelSource){.bytes = {(const char *)data, size}}, &diag);
    fuzz_check_result(ok, &diag);
    for (size_t i = 0; ok && i < model.meshes.count; i++) {
        const MkMesh *mesh = model.meshes.items[i];
        for (size_t j = 0; j < mesh->index_count; j++)
            if (mesh->indices[j] >= mesh->vertex_count ||
                !glms_vec3_isvalid(mesh->vertices[mesh->indices[j]].position) ||
                !glms_vec3_isvalid(mesh->vertices[mesh->indices[j]].normal))
                abort();
    }
    mk_model_free(&model);
    return 0;
}
