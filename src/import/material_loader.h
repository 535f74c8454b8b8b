/* Finds textures, and the materials that an OBJ file names. */
#pragma once

#include "import/asset_finder.h"

/* `where` is the line that names it. `beside` is a folder to try first, or NULL. */
const MkTexture *mk_asset_find_texture(MkAssetFinder *finder, const char *name, const char *beside,
                                       MkWhere where, MkDiag *diag);

/* Gives the mesh with that key its runs, if its libraries are there and it has none yet. `where` is
 * the line of a part that needs them. */
bool mk_asset_load_materials(MkAssetFinder *finder, uint64_t key, MkWhere where, MkDiag *diag);
