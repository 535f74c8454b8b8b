/* Lists what a rig gets from the models that it includes: meshes, bones, morphs, clips and cameras.
 */
#pragma once

#include "rig/rig.h"

/* This is a step of building a rig, once its parts and joints are listed. It appends the morphs'
 * degrees of freedom. */
bool mk_rig_list_model_parts(MkRig *rig, MkDiag *diag);

void mk_deformed_size_add(MkDeformedSize *total, MkDeformedSize more);

/* Returns the part that draws the mesh of a node of an instance's model, which must have one. */
uint32_t mk_instance_part(const MkRig *rig, const MkModelInstance *instance, uint32_t model_node);
