/* Reads the references from a glTF material to its textures. */
#pragma once

#include "import/gltf/document.h"

/* Fills a map from a texture's "info" object, and finds which TEXCOORD attribute it reads. A
 * picture that is missing or cannot be decoded gives a warning, and a map without a texture. */
bool mk_gltf_read_map(MkGltf *gltf, const MkValue *info, MkTextureChannel channel, MkMap *map,
                      size_t *uv_set);
