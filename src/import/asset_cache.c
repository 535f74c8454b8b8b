#include "import/asset_cache.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

uint64_t mk_asset_key(const char *path, const char *item) {
    MkPath real;
    const char *name = path[0] != '@' && realpath(path, real.text) ? real.text : path;
    return mk_hash_bytes(mk_hash_bytes(0, name, strlen(name)), item ? item : "",
                         item ? strlen(item) + 1 : 0);
}

MkAsset *mk_asset_cache_find(const MkAssetCache *cache, uint64_t key) {
    for (size_t i = 0; i < cache->assets.count; i++)
        if (cache->assets.items[i].key == key)
            return &cache->assets.items[i];
    return NULL;
}

static void free_asset(MkAsset asset) {
    mk_mesh_free(asset.mesh);
    mk_texture_free(asset.texture);
    free(asset.file);
}

bool mk_asset_cache_add(MkAssetCache *cache, MkAsset asset, MkDiag *diag) {
    if (mk_array_push(&cache->assets, asset))
        return true;
    free_asset(asset);
    return mk_fail_memory(diag);
}

void mk_asset_cache_free(MkAssetCache *cache) {
    for (size_t i = 0; i < cache->assets.count; i++)
        free_asset(cache->assets.items[i]);
    mk_array_free(&cache->assets);
}
