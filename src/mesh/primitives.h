/* The built-in meshes. Each is centred on the origin, with its axis along y. */
#pragma once

#include "mesh/mesh.h"

typedef enum MkPrimitive {
    MK_PRIMITIVE_SPHERE,    /* radius 1 */
    MK_PRIMITIVE_CUBE,      /* side 1 */
    MK_PRIMITIVE_CYLINDER,  /* radius 1, from y = -1 to 1 */
    MK_PRIMITIVE_CONE,      /* radius 1 at y = -1, tip at y = 1 */
    MK_PRIMITIVE_CAPSULE,   /* radius 0.5, from y = -1 to 1 */
    MK_PRIMITIVE_TORUS,     /* a ring of radius 1, a tube of radius 0.25 */
    MK_PRIMITIVE_PLANE,     /* side 1, facing +y */
    MK_PRIMITIVE_BILLBOARD, /* side 1, facing +z until it is turned to the eye */
} MkPrimitive;

/* Holds the names in the order of MkPrimitive, followed by NULL. */
extern const char *const mk_primitive_names[];

MkMesh *mk_primitive_create(MkPrimitive primitive, MkDiag *diag);

/* Returns whether a mesh from a file is the smooth unit sphere of 32 slices by 16 stacks that comes
 * with the graphics course whose puppet scripts Manikin reads. */
bool mk_mesh_is_course_sphere(const MkMesh *mesh);

/* A square of side 1 in the xy plane. It has no normals, because it is only drawn unlit. */
extern const MkMesh mk_unit_square;
