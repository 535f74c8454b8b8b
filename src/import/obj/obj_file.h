/* Loads meshes from an OBJ file on disk. The file is parsed once however many of its objects are
 * loaded, and a large one is then read from the user's cache. */
#pragma once

#include "import/obj/obj_mesh.h"

typedef struct MkObjFile {
    const char *path;
    /* The libraries are known once a mesh has been loaded, and the objects once they are listed. */
    MkObjOutline outline;
    bool has_listed_objects;
    MkObj obj; /* kept from the first object that had to be parsed, for the others */
    bool is_parsed;
    bool is_opened;   /* it is known to be readable, and is recorded as an input */
    bool has_message; /* parsing it gave one */
    MkArena arena;    /* owns the path and all the names, including those in its meshes */
} MkObjFile;

/* Reads nothing yet. Returns NULL if memory runs out. */
MkObjFile *mk_obj_file_create(const char *path, MkDiag *diag);
void mk_obj_file_free(MkObjFile *file);

/* Fills the outline. A file that cannot be read has no objects, and is not reported. */
bool mk_obj_file_list_objects(MkObjFile *file, MkDiag *diag);

/* Works like mk_obj_build_mesh. The file must outlive the result. */
bool mk_obj_file_load_mesh(MkObjFile *file, const char *object, MkObjMesh *result, MkDiag *diag);
