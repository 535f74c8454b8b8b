/* Reads a glTF file's meshes and skins. Each is read once, however many nodes use it. */
#pragma once

#include "import/gltf/document.h"

/* Gives a model's node the mesh, the morph weights and the skin of the file's node. `places` holds
 * the index in the model of each of the file's nodes. */
bool mk_gltf_read_node_mesh(MkGltf *gltf, const MkValue *value, const uint32_t *places,
                            MkModelNode *node);
