/* Finds textures, and the materials that an OBJ file names. */
#pragma once

#include "import/asset_finder.h"

/* Returns the texture, which the cache owns. Returns NULL after reporting an error at `where`,
 * which is the line that names the texture. `obj_folder` is a folder to search first, or NULL. */
const MkTexture *mk_asset_find_texture(MkAssetFinder *finder, const char *name,
                                       const char *obj_folder, MkWhere where, MkDiag *diag);

/* Reads the MTL files of the cached mesh with that key, and divides the mesh into submeshes by
 * material. It does so at most once for each mesh, and a missing MTL file is not an error. `where`
 * is the line of a part that needs the materials. */
bool mk_asset_load_materials(MkAssetFinder *finder, uint64_t key, MkWhere where, MkDiag *diag);
