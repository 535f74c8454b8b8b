/* Reads a primitive, which is the share of a glTF mesh that has one material. */
#pragma once

#include "import/gltf/document.h"
#include "mesh/assembly.h"

/* Checks from their counts alone that the file's primitives are within the limits. Accessors can be
 * shared, so a small file could otherwise ask for any amount of memory. Then it decompresses those
 * that are compressed. */
bool mk_gltf_check_primitives(MkGltf *gltf);

/* Fills a surface, which lasts until the reading ends. It is left without indices if the primitive
 * has no triangles. */
bool mk_gltf_read_primitive(MkGltf *gltf, const MkValue *primitive, MkSurface *surface);
