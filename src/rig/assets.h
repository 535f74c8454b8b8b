/* Finds the mesh that an id names. */
#pragma once

#include "base/embedded.h"
#include "rig/shelf.h"

typedef struct MkAssets {
    MkShelf *shelf;  /* owns whatever is found */
    bool is_example; /* so the examples' own assets are found too */
    MkArena arena;
    MkStrings roots;   /* nothing outside them is read */
    MkStrings folders; /* in the order of search */
    MkBuffer objects;  /* packed pairs: the name of an object, and the file that holds it */
    bool objects_known;
} MkAssets;

/* `script` is the file that names the assets. Free it whatever the result. */
bool mk_assets_init(MkAssets *assets, MkShelf *shelf, MkStrings mesh_paths, const char *script,
                    MkDiag *diag);

/* `where` is the script's line that names the mesh. `key` gets its key on the shelf. */
const MkMesh *mk_assets_load(MkAssets *assets, const char *id, MkWhere where, uint64_t *key,
                             MkDiag *diag);

/* One of the examples' own, or NULL. */
const MkEmbedded *mk_assets_built_in(const MkAssets *assets, const char *name);
void mk_assets_free(MkAssets *assets);
