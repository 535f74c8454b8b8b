/* The materials of one MTL file. The file is parsed once, and each material's textures are loaded
 * when it is first used. */
#pragma once

#include "import/assets/asset_finder.h"
#include "import/obj/mtl.h"

typedef struct MkMaterialLibrary {
    const char *path;
    MkStrings folders; /* the MTL file's and the OBJ file's, in which its textures are sought */
    MkBuffer text;
    MkMtlEntryArray entries;
    bool *is_loaded; /* for each entry, whether its textures have been sought */
    MkHashIndex by_name, by_uncommented_name;
    size_t message_count;
    MkArena arena;
} MkMaterialLibrary;

/* Works like mk_asset_find_file, for a name on a line of an OBJ or MTL file, which may be in quotes
 * or be followed by a comment. */
MkSearchResult mk_asset_find_exported_file(const MkAssetFinder *finder, const char *text,
                                           MkStrings near, MkPath *path, MkDiag *diag);

/* Returns the library, which the cache owns, or NULL after reporting an error. */
MkMaterialLibrary *mk_asset_load_library(MkAssetCache *cache, const char *path,
                                         const char *obj_folder, MkDiag *diag);

/* Loads the textures of an entry, and gives its material to the submesh. */
bool mk_library_apply(MkMaterialLibrary *library, size_t position, const MkAssetFinder *finder,
                      MkSubmesh *submesh, MkDiag *diag);
