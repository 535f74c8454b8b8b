#include "import/assimp/importer.h"

#include "import/assets/decoder.h"
#include "import/assimp/animations.h"
#include "import/assimp/collada_text.h"
#include "import/assimp/materials.h"
#include "import/assimp/nodes.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

#define ASSIMP(name) ((__typeof__(name) *)mk_decoder_function(MK_DECODER_ASSIMP, #name))

/* assimp sees a file system with one file, which is in memory. Its name selects the format. */
typedef struct FileSystem {
    struct aiFileIO functions;
    const char *name;
    MkBytes bytes;
} FileSystem;

typedef struct File {
    struct aiFile functions;
    MkBytes bytes;
    size_t position;
} File;

static size_t read_items(struct aiFile *handle, char *out, size_t size, size_t count) {
    File *file = (File *)handle;
    const size_t left = size > 0 ? (file->bytes.size - file->position) / size : 0;
    count = count < left ? count : left;
    memcpy(out, file->bytes.data + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return ((File *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((File *)handle)->bytes.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    File *file = (File *)handle;
    offset += origin == aiOrigin_CUR   ? file->position
              : origin == aiOrigin_END ? file->bytes.size
                                       : 0;
    if (offset > file->bytes.size)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *handle, const char *name, const char *mode) {
    const FileSystem *system = (FileSystem *)handle;
    if (strcmp(name, system->name) != 0 || mode[0] != 'r')
        return NULL;
    File *file = mk_conversion_alloc(1, sizeof *file);
    *file = (File){{.ReadProc = read_items,
                    .TellProc = tell_position,
                    .FileSizeProc = tell_size,
                    .SeekProc = seek},
                   .bytes = system->bytes};
    return &file->functions;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

static const struct aiScene *import(const MkAssimpInput *input, MkBytes file, bool uses_names) {
    const struct {
        const char *name;
        bool value;
    } settings[] = {
        /* Otherwise each node of an FBX file becomes a chain of as many as 17. */
        {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false},
        {AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false},
        {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true},
        {AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, uses_names},
        {AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, input->source->keeps_axes},
    };
    struct aiPropertyStore *store = ASSIMP(aiCreatePropertyStore)();
    for (size_t i = 0; i < MK_COUNT(settings); i++)
        ASSIMP(aiSetImportPropertyInteger)(store, settings[i].name, settings[i].value);
    FileSystem system = {
        {open_file, close_file, NULL}, input->is_collada ? "model.dae" : "model.fbx", file};
    return ASSIMP(aiImportFileExWithProperties)(system.name, aiProcess_Triangulate,
                                                &system.functions, store);
}

static const struct aiScene *read_scene(const MkAssimpInput *input, bool uses_names, MkDiag *diag) {
    const MkBytes file = input->is_collada ? mk_collada_with_bind_shapes(input->source->bytes)
                                           : input->source->bytes;
    const struct aiScene *scene = import(input, file, uses_names);
    const MkBytes simpler =
        !scene && input->is_collada ? mk_collada_without_morphs(file) : (MkBytes){0};
    if (simpler.data && (scene = import(input, simpler, uses_names)) && uses_names)
        mk_warn(diag, "morphs-left-out", MK_IN_FILE(input->model->path),
                "the installed assimp cannot read its morph targets, so they are left out" MK_CURE
                "export the model as glTF or FBX");
    if (scene && scene->mRootNode)
        return scene;
    const char *problem = scene ? "it has no scene" : ASSIMP(aiGetErrorString)();
    mk_fail(diag, "bad-model", MK_IN_FILE(input->model->path),
            "assimp cannot read this as %s: %.300s" MK_CURE "%s",
            input->is_collada ? "COLLADA" : "FBX",
            strstr(problem, "bad_alloc") ? "it asks for far more memory than its size can justify"
                                         : problem,
            input->is_collada ? "export it again, or get a whole copy of it"
                              : "export it again as FBX 2011 or later, or get a whole copy of it");
    return NULL;
}

static bool convert(MkConversion *conversion, const MkAssimpInput *input, bool uses_names,
                    MkDiag *diag) {
    mk_conversion_start(conversion, input->model, input->source, input->is_collada, diag);
    conversion->scene = read_scene(input, uses_names, diag);
    if (!conversion->scene || !mk_convert_nodes(conversion))
        return false;
    mk_convert_materials(conversion);
    mk_convert_animations(conversion);
    return true;
}

bool mk_assimp_convert(void *context, MkBuffer *reply, MkDiag *diag) {
    const MkAssimpInput *input = context;
    MkConversion conversion;
    if (!convert(&conversion, input, true, diag))
        return false;
    /* assimp refers to nodes by name. COLLADA's names may repeat, and then only its ids will do. */
    if (conversion.is_ambiguous && input->is_collada && !convert(&conversion, input, false, diag))
        return false;
    mk_conversion_finish(&conversion, reply);
    return true;
}
