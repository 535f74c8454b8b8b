/* Writes materials as glTF's, with their textures. */
#pragma once

#include "jobs/export/gltf_document.h"

/* Finds or adds the material as it is drawn on that mesh. */
bool mk_gltf_add_material(MkGltfDocument *document, const MkMaterial *material, const MkMesh *mesh,
                          uint32_t *index);
