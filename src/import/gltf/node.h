/* Reads the nodes of a glTF file's scene into the model, with their cameras and lights. */
#pragma once

#include "import/gltf/document.h"

/* Returns the index in the model of each of the file's nodes, which is MK_NONE for one that the
 * scene does not need. Returns NULL on failure. */
const uint32_t *mk_gltf_read_nodes(MkGltf *gltf);
