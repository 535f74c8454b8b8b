#include "import/model_loader.h"

#include "import/gltf/gltf.h"

typedef struct Format {
    const char *extension;
    MkModelReader *read;
} Format;

static const Format formats[] = {
    {".glb", mk_gltf_read},
    {".gltf", mk_gltf_read},
    {".vrm", mk_gltf_read},
};

static const Format *format_of(const char *path) {
    for (size_t i = 0; i < MK_COUNT(formats); i++)
        if (mk_path_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool mk_is_model_name(const char *path) {
    return format_of(path) != NULL;
}

static void release_model(void *model) {
    mk_model_free(model);
    free(model);
}

static bool read_model(MkModel *model, const MkAssetFinder *finder, bool only_motion,
                       MkDiag *diag) {
    const MkPath folder = mk_path_folder(model->path);
    MkBuffer file = {0};
    const bool ok = mk_source_read(model->path, MK_SOURCE_MODEL, &file, diag) &&
                    format_of(model->path)
                        ->read(model,
                               &(MkModelSource){mk_buffer_bytes(&file),
                                                finder,
                                                {&(const char *){folder.text},
                                                 mk_source_is_on_disk(model->path)},
                                                only_motion},
                               diag) &&
                    mk_model_finish(model, diag);
    mk_buffer_free(&file);
    return ok;
}

const MkModel *mk_model_load(const char *path, const MkAssetFinder *finder, bool only_motion,
                             MkDiag *diag) {
    const uint64_t key = mk_asset_key(path, only_motion ? "motion" : "model");
    MkModel *model = mk_asset_cache_find(finder->cache, key);
    if (model)
        return model;
    model = mk_alloc(1, sizeof *model, diag);
    if (!model)
        return NULL;
    model->path = mk_arena_copy(&model->arena, path, diag);
    if (model->path && read_model(model, finder, only_motion, diag))
        return mk_asset_cache_add(finder->cache, key, (MkAsset){model, release_model, path}, diag);
    release_model(model);
    return NULL;
}
