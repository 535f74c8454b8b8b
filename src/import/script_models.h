/* Includes the models that a script names. The script's process may not read them, so this happens
 * after it has ended. */
#pragma once

#include "import/assets/asset_cache.h"
#include "rig/blueprint.h"

/* Replaces each part that names a model with that model, and turns the attachments into links.
 * Nodes that are not under the root are left alone. The cache must outlive the blueprint. */
bool mk_script_include_models(MkBlueprint *blueprint, MkStrings mesh_paths, size_t max_nodes,
                              MkAssetCache *cache, MkDiag *diag);
