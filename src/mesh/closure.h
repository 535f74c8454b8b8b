/* Finds out whether a mesh's back faces are hidden from outside. Culling them then halves the cost
 * of drawing it. */
#pragma once

#include "mesh/mesh.h"

/* Returns whether each connected component is watertight and faces outwards. Returns false if
 * memory runs out. */
bool mk_mesh_is_closed(const MkMesh *mesh);
