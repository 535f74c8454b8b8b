/* Parses Wavefront OBJ files into lists, from which obj_mesh.h builds meshes. */
#pragma once

#include "base/hash_index.h"
#include "base/maths.h"
#include "import/obj/statement.h"

/* Each member counts from 1, and is 0 if the corner has none. */
typedef struct MkObjCorner {
    uint32_t position, uv, normal;
} MkObjCorner;

typedef struct MkObjFace {
    uint32_t first_corner;
    uint32_t corner_count;    /* 0 if the face is damaged, and so is left out */
    uint32_t smoothing_group; /* 0 for none */
    uint32_t material;        /* the number of `usemtl` lines that came before it */
    int line;
} MkObjFace;

/* An `o` or `g` line. */
typedef struct MkObjHeading {
    const char *name;
    size_t first_face;
} MkObjHeading;

/* The faces from one heading to the next. */
typedef struct MkObjRun {
    size_t first_face, end_face;
} MkObjRun;

typedef MK_ARRAY(MkObjHeading) MkObjHeadingArray;
typedef MK_ARRAY(MkObjRun) MkObjRunArray;
typedef MK_ARRAY(vec3s) MkObjVectorArray;

/* The names in an OBJ file that can be found without parsing any geometry. */
typedef struct MkObjOutline {
    MkNameArray objects, libraries; /* the rest of each `o` and `mtllib` line */
} MkObjOutline;

typedef struct MkObj {
    MkObjVectorArray positions, uvs, normals; /* a damaged one is zero */
    MK_ARRAY(MkObjCorner) corners;
    MK_ARRAY(MkObjFace) faces;
    MkNameArray materials;           /* the rest of each `usemtl` line */
    MkNameArray libraries;           /* the rest of each `mtllib` line */
    MK_ARRAY(MkObjRunArray) objects; /* an object has a run for each `o` line with its name */
    MkHashIndex objects_by_name, objects_by_uncommented_name;
    MkObjHeadingArray object_headings, group_headings;
} MkObj;

/* Fills a zeroed MkObj, which the caller frees whatever the result. Damaged lines share one
 * warning, which is an error if no face is left. `text` is modified in place, the arena gets the
 * names, and `path` is only for messages. */
bool mk_obj_read(MkObj *obj, char *text, const char *path, MkArena *arena, MkDiag *diag);
void mk_obj_free(MkObj *obj);

/* Returns NULL if there is no such object. */
const MkObjRunArray *mk_obj_find_object(const MkObj *obj, const char *name);

/* Works like mk_obj_read, but fails only if memory runs out. */
bool mk_obj_read_outline(MkObjOutline *outline, char *text, MkArena *arena, MkDiag *diag);

/* Returns false, after reporting it, if a mesh may not have this many triangles. */
bool mk_obj_check_triangle_count(size_t count, MkWhere where, MkDiag *diag);
