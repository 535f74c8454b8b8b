/* Decompresses the buffer views that use EXT_meshopt_compression or KHR_meshopt_compression. */
#pragma once

#include "import/gltf/document.h"

/* Returns the view's extension of either name, whose JSON is NULL if there is none. */
const MkValue *mk_gltf_meshopt_extension(const MkValue *view, MkGltfExtension *storage);

/* Decompresses the stream into memory that lasts until the reading ends. If the library cannot, and
 * the file does not require it, this succeeds and leaves `result` unchanged. */
bool mk_gltf_decompress_meshopt(MkGltf *gltf, const MkValue *extension, MkBytes stream,
                                MkBytes *result);
