/* Finds and loads the mesh that an id names. It looks for an OBJ file of that name, then for an
 * object of that name inside an OBJ file, and then for a built-in mesh. */
#pragma once

#include "base/source.h"
#include "import/asset_cache.h"

typedef struct MkAssetFinder {
    MkAssetCache *cache; /* owns whatever is found */
    bool is_example;     /* the script is a built-in example, so it may use the examples' assets */
    MkArena arena;
    MkStrings roots;         /* no file outside these folders is read */
    MkStrings folders;       /* the folders to search, in order */
    MkBuffer objects;        /* packed pairs: the name of an object, and the file that holds it */
    bool has_listed_objects; /* `objects` is filled only when it is first needed */
} MkAssetFinder;

/* `script` is the path of the file that names the assets. Free the finder even if this fails. */
bool mk_asset_finder_init(MkAssetFinder *finder, MkAssetCache *cache, MkStrings mesh_paths,
                          const char *script, MkDiag *diag);

/* Returns the mesh, which the cache owns, and sets `key` to its key there. Returns NULL after
 * reporting an error at `where`, which is the line that names the mesh. */
const MkMesh *mk_asset_find_mesh(MkAssetFinder *finder, const char *id, MkWhere where,
                                 uint64_t *key, MkDiag *diag);

/* Returns an asset that is embedded for the built-in examples. Returns NULL if there is none of
 * that name, or if the script is not such an example. */
const MkEmbedded *mk_asset_find_built_in(const MkAssetFinder *finder, const char *name);
void mk_asset_finder_free(MkAssetFinder *finder);
