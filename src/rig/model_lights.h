/* Turns a model's lights into traits of its nodes, and chooses their exposure. */
#pragma once

#include "rig/blueprint.h"

/* Of more than MK_MAX_LIGHTS, it keeps those that give the model the most light, with a note. */
bool mk_blueprint_add_model_lights(MkBlueprint *blueprint, const MkInclusion *inclusion,
                                   MkDiag *diag);
