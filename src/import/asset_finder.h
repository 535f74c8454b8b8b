/* Finds the mesh that an id names. */
#pragma once

#include "base/source.h"
#include "import/asset_cache.h"

typedef struct MkAssetFinder {
    MkAssetCache *asset_cache; /* owns whatever is found */
    bool is_example;           /* so the examples' own assets are found too */
    MkArena arena;
    MkStrings roots;   /* nothing outside them is read */
    MkStrings folders; /* in the order of search */
    MkBuffer objects;  /* packed pairs: the name of an object, and the file that holds it */
    bool objects_known;
} MkAssetFinder;

/* `script` is the file that names the assets. Free it whatever the result. */
bool mk_asset_finder_init(MkAssetFinder *finder, MkAssetCache *asset_cache, MkStrings mesh_paths,
                          const char *script, MkDiag *diag);

/* `where` is the script's line that names the mesh. `key` gets its key on the shelf. */
const MkMesh *mk_asset_find_mesh(MkAssetFinder *finder, const char *id, MkWhere where,
                                 uint64_t *key, MkDiag *diag);

/* One of the examples' own, or NULL. */
const MkEmbedded *mk_asset_find_built_in(const MkAssetFinder *finder, const char *name);
void mk_asset_finder_free(MkAssetFinder *finder);
