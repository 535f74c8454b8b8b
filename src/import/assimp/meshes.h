/* Converts the meshes of a node, with their skin and their morph targets. */
#pragma once

#include "import/assimp/conversion.h"

/* assimp has a mesh for each material. Together they become the "mesh" of `node`, the JSON of the
 * node at that index. */
void mk_convert_meshes(MkConversion *conversion, uint32_t index, json_t *node);
