/* Gives a mesh the materials that its OBJ file names. */
#pragma once

#include "import/mesh_loader.h"

/* Reads the mesh's MTL files, and divides the mesh into submeshes by material. It does so at most
 * once for each mesh. Faces whose material is missing get the asset's default, with a note at
 * `where`, which is the line of a part that needs the materials. */
bool mk_asset_load_materials(const MkAssetFinder *finder, MkMeshAsset *asset, MkWhere where,
                             MkDiag *diag);
