/* Loads OBJ files from disk. A large one is parsed once, and then read from the user's cache. */
#pragma once

#include "mesh/mesh.h"

/* Works like mk_obj_parse, on the file at `path`. */
MkMesh *mk_obj_load(const char *path, const char *object, MkDiag *diag);

/* Works like mk_obj_list_objects. A file that cannot be read adds no names, and is not reported. */
void mk_obj_load_names(const char *path, MkBuffer *names);
