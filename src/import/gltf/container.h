/* Takes a glTF file apart, whether it is JSON or binary, and checks that we can read it. */
#pragma once

#include "import/gltf/document.h"

/* Sets the root, which the caller releases whatever the result, and the binary chunk. */
bool mk_gltf_open(MkGltf *gltf);

/* Returns whether the extension is in "extensionsRequired". */
bool mk_gltf_requires(const MkGltf *gltf, const char *extension);
