#include "rig/asset_cache.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

uint64_t mk_asset_key(const char *path, const char *part) {
    MkPath real;
    const char *name = path[0] != '@' && realpath(path, real.text) ? real.text : path;
    return mk_hash_bytes(mk_hash_bytes(0, name, strlen(name)), part ? part : "",
                         part ? strlen(part) + 1 : 0);
}

MkAsset *mk_asset_cache_find(const MkAssetCache *cache, uint64_t key) {
    for (size_t i = 0; i < MK_LENGTH(cache->assets, MkAsset); i++)
        if (MK_ITEMS(cache->assets, MkAsset)[i].key == key)
            return &MK_ITEMS(cache->assets, MkAsset)[i];
    return NULL;
}

static void free_asset(MkAsset asset) {
    mk_mesh_free(asset.mesh);
    mk_texture_free(asset.texture);
    free(asset.file);
}

bool mk_asset_cache_add(MkAssetCache *cache, MkAsset asset, MkDiag *diag) {
    if (mk_buffer_add(&cache->assets, &asset, sizeof asset))
        return true;
    free_asset(asset);
    return mk_fail_memory(diag);
}

void mk_asset_cache_free(MkAssetCache *cache) {
    for (size_t i = 0; i < MK_LENGTH(cache->assets, MkAsset); i++)
        free_asset(MK_ITEMS(cache->assets, MkAsset)[i]);
    mk_buffer_free(&cache->assets);
}
