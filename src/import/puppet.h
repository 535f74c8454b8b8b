/* Turns a file into a rig. Each format fills a blueprint, and the rest is the same for all. */
#pragma once

#include "import/asset_cache.h"
#include "import/lua/options.h"
#include "rig/rig.h"

typedef struct MkImportSettings {
    MkScriptOptions script;
    MkRigOptions rig;
    MkStrings mesh_paths; /* folders to search for meshes and textures, before the file's own */
} MkImportSettings;

/* A file that stands where a puppet does may also be a stage, which is a document to be read by
 * others. Nothing is set after a failure. */
typedef struct MkImported {
    MkRig *rig;
    bool is_stage;
    MkBuffer stage; /* its JSON text, for the caller to free */
} MkImported;

/* In each of these, the cache gets the meshes and textures, and must outlive the rig. */
MkImported mk_import(const char *path, const MkImportSettings *settings, MkAssetCache *cache,
                     MkDiag *diag);
/* The same for a file that may not be a stage. */
MkRig *mk_import_puppet(const char *path, const MkImportSettings *settings, MkAssetCache *cache,
                        MkDiag *diag);
/* The steps that follow a format's own. It takes over the blueprint, whatever the result. */
MkRig *mk_import_blueprint(MkBlueprint *blueprint, const MkImportSettings *settings,
                           MkAssetCache *cache, MkDiag *diag);
