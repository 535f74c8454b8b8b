#include "import/assimp/assimp.h"

#include "import/assets/decoder.h"
#include "import/assimp/importer.h"
#include "import/gltf/gltf.h"

#include <decoder_config.h>

/* The user has never seen the glTF, so a path into it would only mislead. */
static void emit_without_key(void *diag, const MkRecord *record) {
    MkRecord plain = *record;
    plain.where.key = NULL;
    mk_diag_emit(diag, &plain);
}

static bool read_file(MkAssimpInput input, MkDiag *diag) {
    const MkWhere where = MK_IN_FILE(input.model->path);
    MkBuffer converted = {0};
    bool ok =
        mk_decoder_require(MK_DECODER_ASSIMP, input.is_collada ? "COLLADA" : "FBX", where, diag);
#if MK_HAS_ASSIMP
    ok = ok && mk_decoder_run(MK_DECODER_ASSIMP, mk_assimp_convert, &input,
                              input.source->bytes.size, &converted, where, diag);
#endif
    MkModelSource source = *input.source;
    source.bytes = mk_buffer_bytes(&converted);
    ok = ok && mk_gltf_read(input.model, &source,
                            &(MkDiag){emit_without_key, diag, .inputs = diag->inputs});
    mk_buffer_free(&converted);
    return ok;
}

bool mk_fbx_read(MkModel *model, const MkModelSource *source, MkDiag *diag) {
    return read_file((MkAssimpInput){model, source, .is_collada = false}, diag);
}

bool mk_collada_read(MkModel *model, const MkModelSource *source, MkDiag *diag) {
    return read_file((MkAssimpInput){model, source, .is_collada = true}, diag);
}
