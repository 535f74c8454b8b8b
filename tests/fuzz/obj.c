#include "fuzz.h"

#include "base/text_reader.h"
#include "import/obj/mtl.h"
#include "import/obj/obj_mesh.h"

#include <stdlib.h>

static void parse(const char *path, const char *object) {
    MkDiag diag = fuzz_diag();
    MkBuffer text = {0};
    MkMesh *mesh = mk_text_read(path, MK_SOURCE_MESH, &text, &diag)
                       ? mk_obj_parse(text.data, object, path, &diag)
                       : NULL;
    fuzz_check_result(mesh != NULL, &diag);
    for (size_t i = 0; mesh && i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count ||
            !glms_vec3_isvalid(mesh->vertices[mesh->indices[i]].normal))
            abort();
    mk_mesh_free(mesh);
    mk_buffer_free(&text);
}

static void parse_materials(const char *path) {
    MkDiag diag = fuzz_diag();
    MkBuffer text = {0};
    MkMtlEntryArray entries = {0};
    fuzz_check_result(mk_text_read(path, MK_SOURCE_MATERIALS, &text, &diag) &&
                          mk_mtl_parse(text.data, path, &entries, &diag),
                      &diag);
    mk_array_free(&entries);
    mk_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_file(data, size);
    parse(path, NULL);
    parse(path, "a");
    parse_materials(path);
    return 0;
}
