/* Wavefront OBJ files. */
#pragma once

#include "mesh/mesh.h"

/* Reads the faces of the named object, or all of them if `object` is NULL. Faces without normals
 * are flat, or smooth within a smoothing group. Cuts up `text`. `path` is for messages. */
MkMesh *mk_obj_parse(char *text, const char *object, const char *path, MkDiag *diag);

/* Packs the name of each object into `names`, without reading the rest. Cuts up `text`. */
void mk_obj_list_objects(char *text, MkBuffer *names);
