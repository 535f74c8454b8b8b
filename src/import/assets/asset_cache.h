/* Whatever has been loaded from disk for a world's puppets, so that nothing is loaded twice. */
#pragma once

#include "base/hash_index.h"
#include "base/path.h"
#include "mesh/mesh.h"

/* The cache does not know its assets' types. Each module finds only the kind that it adds. */
typedef struct MkAsset {
    void *content;
    void (*release)(void *content);
    const char *file; /* the path of the file that it was read from, or NULL */
} MkAsset;

/* The cache owns its assets. A zeroed cache is empty and ready for use. */
typedef struct MkAssetCache {
    MK_ARRAY(MkAsset) assets;
    MkHashIndex by_key;
    MkArena paths;
    size_t texture_count, texture_bytes;
    bool lacks_texture; /* an MTL file names one that could not be loaded */
} MkAssetCache;

/* Returns a key that is the same for every path that leads to one file. `path` need not name a
 * file. `kind` tells apart the assets that come from the same path. */
uint64_t mk_asset_key(const char *path, const char *kind);

/* Returns the asset's content, or NULL if the key is unknown. */
void *mk_asset_cache_find(const MkAssetCache *cache, uint64_t key);

/* Takes ownership of the content even if it fails, and copies the path. Returns the content, or
 * NULL if it fails or if the content is NULL. */
void *mk_asset_cache_add(MkAssetCache *cache, uint64_t key, MkAsset asset, MkDiag *diag);

/* Adds an asset that is only a path, for a file that was read and of which nothing is kept. */
bool mk_asset_cache_list_file(MkAssetCache *cache, const char *path, MkDiag *diag);

void mk_asset_cache_free(MkAssetCache *cache);
