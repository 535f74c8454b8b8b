/* OBJ files on disk. A large one is parsed once, and then read from the user's cache. */
#pragma once

#include "mesh/mesh.h"

/* As mk_obj_parse. */
MkMesh *mk_obj_load(const char *path, const char *object, MkDiag *diag);

/* As mk_obj_list_objects. A file that cannot be read has none. */
void mk_obj_load_names(const char *path, MkBuffer *names);
