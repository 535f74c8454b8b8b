/* What the readers of bare meshes share. Their models have no joints and no hierarchy. */
#pragma once

#include "rig/model.h"

/* This is for faces that have no material. It is pale blue, to stand out from a grey background. */
#define MK_DEFAULT_MATERIAL                                                                        \
    ((MkMaterial){.kd = {{0.65F, 0.8F, 1}}, .ks = {{0.15F, 0.15F, 0.15F}}, .shininess = 20})

/* Adds a part, and takes ownership of its mesh, which is NULL after a failure. If the name is NULL
 * or empty, the part is named after the file. */
bool mk_model_add_fixed_part(MkModel *model, MkMesh *mesh, const char *name, MkDiag *diag);
