/* Reads a glTF file's animations into the model. */
#pragma once

#include "import/gltf/document.h"

/* `places` holds the index in the model of each of the file's nodes. */
bool mk_gltf_read_animations(MkGltf *gltf, const uint32_t *places);
