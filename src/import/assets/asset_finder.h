/* Finds the files that a script or a mesh names, without leaving the folders that it may read. */
#pragma once

#include "base/source.h"
#include "import/assets/asset_cache.h"

typedef struct MkAssetFinder {
    MkAssetCache *cache; /* owns whatever is loaded */
    bool is_example;     /* the script is a built-in example, so it may use the examples' assets */
    MkArena arena;
    MkStrings roots;   /* no file outside these folders is read */
    MkStrings folders; /* the folders to search, in order */
} MkAssetFinder;

/* The folders beside a script that are searched after its own. The list ends with NULL. */
extern const char *const mk_asset_subfolders[];

/* `script` is the path of the file that names the assets. Free the finder even if this fails. */
bool mk_asset_finder_init(MkAssetFinder *finder, MkAssetCache *cache, MkStrings mesh_paths,
                          const char *script, MkDiag *diag);
void mk_asset_finder_free(MkAssetFinder *finder);

/* The results of a search, from the least conclusive to the most. */
typedef enum MkSearchResult {
    MK_FILE_MISSING,
    MK_FILE_OUTSIDE, /* it exists, but may not be read */
    MK_FILE_FOUND,
    MK_SEARCH_FAILED, /* memory ran out, which has been reported */
} MkSearchResult;

/* Looks in the `near` folders and then in the finder's. The name may have been made on Windows,
 * with backslashes and in another letter case. An exporter's paths are valid only on its own
 * machine, so if there are `near` folders, or the name has a drive, its leading folders are dropped
 * one by one until it is found. */
MkSearchResult mk_asset_find_file(const MkAssetFinder *finder, const char *name, MkStrings near,
                                  MkPath *path, MkDiag *diag);

/* Reports a file that lies outside, and returns false. `noun` is such as "mesh". */
bool mk_asset_fail_outside(const char *noun, const char *name, MkWhere where, MkDiag *diag);

/* Returns an asset that is embedded for the built-in examples. Returns NULL if there is none of
 * that name, or if the script is not such an example. */
const MkEmbedded *mk_asset_find_built_in(const MkAssetFinder *finder, const char *name);
