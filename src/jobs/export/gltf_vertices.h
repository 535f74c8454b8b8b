/* Writes a mesh's vertices as glTF accessors. All of its submeshes share them. */
#pragma once

#include "jobs/export/gltf_document.h"

/* Returns the members "attributes" and "targets" of a primitive. Unless `skin` is NULL, there are
 * weights too, and a vertex that has none follows a joint that comes after the skin's own. */
json_t *mk_gltf_add_vertices(MkGltfDocument *document, const MkMesh *mesh, const MkSkin *skin,
                             bool has_uv);
