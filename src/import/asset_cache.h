/* The meshes and textures that have been loaded, so that none is loaded twice. */
#pragma once

#include "base/path.h"
#include "mesh/mesh.h"

typedef struct MkAsset {
    uint64_t key;
    MkMesh *mesh; /* one of these two */
    MkTexture *texture;
    char *file; /* a mesh's, until its materials have been looked up; else NULL */
} MkAsset;

/* Zero is an empty one. */
typedef struct MkAssetCache {
    MK_ARRAY(MkAsset) assets;
    size_t texture_count, texture_bytes;
} MkAssetCache;

/* The same for any way to one file. `path` need not be a file's, and `part` may be NULL. */
uint64_t mk_asset_key(const char *path, const char *part);

/* NULL if there is none. It lasts until more is added. */
MkAsset *mk_asset_cache_find(const MkAssetCache *cache, uint64_t key);

/* Takes it over, whatever the result. */
bool mk_asset_cache_add(MkAssetCache *cache, MkAsset asset, MkDiag *diag);
void mk_asset_cache_free(MkAssetCache *cache);
