/* Copies a model's nodes into a blueprint. */
#pragma once

#include "rig/blueprint.h"

/* Hangs the model from `root`, a node that is already there. The model must outlive the blueprint.
 */
bool mk_blueprint_include(MkBlueprint *blueprint, uint32_t root, const MkModel *model,
                          MkDiag *diag);

/* Fills an empty blueprint with a root that holds only the model. */
bool mk_blueprint_of_model(MkBlueprint *blueprint, const MkModel *model, MkDiag *diag);
