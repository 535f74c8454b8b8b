/* Decompresses the primitives that use KHR_draco_mesh_compression. */
#pragma once

#include "import/gltf/document.h"

/* Returns whether the primitive's triangles come from Draco, which always gives them as a list. */
bool mk_gltf_uses_draco(const MkValue *primitive);

/* Gives the accessors of each such primitive their elements. If Draco is absent and the file does
 * not require it, they keep the plain data. The primitives' outlines must have been checked. */
bool mk_gltf_decompress_draco(MkGltf *gltf);
