/* Finds the mesh that an id names. */
#pragma once

#include "base/memory.h"
#include "mesh/mesh.h"

typedef struct MkAssets {
    MkArena arena;
    MkStrings roots;   /* nothing outside them is read */
    MkStrings folders; /* in the order of search */
    MkBuffer objects;  /* packed pairs: the name of an object, and the file that holds it */
    bool objects_known;
} MkAssets;

/* `script_folder` is NULL for a script that is not on disk. Free it whatever the result. */
bool mk_assets_init(MkAssets *assets, MkStrings mesh_paths, const char *script_folder,
                    MkDiag *diag);

/* `where` is the script's line that names the mesh. */
MkMesh *mk_assets_load(MkAssets *assets, const char *id, MkWhere where, MkDiag *diag);

void mk_assets_free(MkAssets *assets);
