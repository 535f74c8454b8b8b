/* The meshes and textures that have been loaded, so that none is loaded twice. */
#pragma once

#include "base/path.h"
#include "mesh/mesh.h"

typedef struct MkAsset {
    uint64_t key; /* from mk_asset_key */
    MkMesh *mesh; /* exactly one of `mesh` and `texture` is set */
    MkTexture *texture;
    char *file; /* the path of a mesh's OBJ file, until its materials are loaded; else NULL */
} MkAsset;

/* The cache owns its assets. A zeroed cache is empty and ready for use. */
typedef struct MkAssetCache {
    MK_ARRAY(MkAsset) assets;
    size_t texture_count, texture_bytes;
} MkAssetCache;

/* Returns a key that is the same for every path that leads to one file. `path` need not name a
 * file. `item` distinguishes assets that come from the same path, and may be NULL. */
uint64_t mk_asset_key(const char *path, const char *item);

/* Returns NULL if the key is unknown. The pointer is valid until another asset is added. */
MkAsset *mk_asset_cache_find(const MkAssetCache *cache, uint64_t key);

/* Takes ownership of what the asset points to, even if it fails. */
bool mk_asset_cache_add(MkAssetCache *cache, MkAsset asset, MkDiag *diag);
void mk_asset_cache_free(MkAssetCache *cache);
