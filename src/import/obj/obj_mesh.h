/* Builds meshes from a parsed OBJ file. Each costs only as much as its own faces. */
#pragma once

#include "import/obj/obj.h"
#include "mesh/mesh.h"

/* The triangles from one `usemtl` line to the next. */
typedef struct MkMaterialUse {
    size_t first_index;
    const char *name; /* NULL for the faces before the first such line */
} MkMaterialUse;

typedef struct MkObjMesh {
    MkMesh *mesh;
    MK_ARRAY(MkMaterialUse) uses; /* they cover all the triangles, in order */
    bool is_course_sphere;        /* the built-in sphere can stand in for it */
} MkObjMesh;

/* Fills a zeroed result with the faces of the named object, or all the faces if `object` is NULL.
 * The caller frees it whatever happens. Faces without normals are flat, or smooth within a
 * smoothing group. `path` is only for messages. */
bool mk_obj_build_mesh(MkObjMesh *result, const MkObj *obj, const char *object, const char *path,
                       MkDiag *diag);
/* Does the same for any runs of faces, of which at least one must be sound. */
bool mk_obj_build_runs(MkObjMesh *result, const MkObj *obj, const MkObjRunArray *runs,
                       const char *path, MkDiag *diag);
void mk_obj_mesh_free(MkObjMesh *mesh);

/* Reads the text, which is modified in place, and returns a new mesh with no materials. */
MkMesh *mk_obj_parse(char *text, const char *object, const char *path, MkDiag *diag);
