/* Parses Wavefront OBJ files. */
#pragma once

#include "mesh/mesh.h"

/* Returns a new mesh with the faces of the named object, or all the faces if `object` is NULL.
 * Faces without normals are flat, or smooth within a smoothing group. `text` is modified in place,
 * and `path` is only for messages. */
MkMesh *mk_obj_parse(char *text, const char *object, const char *path, MkDiag *diag);

/* Packs the name of each object into `names`, without parsing any geometry. `text` is modified in
 * place. */
void mk_obj_list_objects(char *text, MkBuffer *names);
