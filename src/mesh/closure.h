/* Finds out whether a mesh's back faces are hidden from outside, which halves the cost of drawing
 * it. */
#pragma once

#include "mesh/mesh.h"

/* Whether each piece is watertight and faces outwards. False if memory runs out. */
bool mk_mesh_is_closed(const MkMesh *mesh);
