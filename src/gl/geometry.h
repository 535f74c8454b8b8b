/* Vertex data on the GL side: each mesh once, and a stream of instances. */
#pragma once

#include "gl/functions.h"
#include "mesh/mesh.h"

/* The attributes of shaders/instance.glsl. */
typedef struct MkInstance {
    vec4s model_view_rows[3];
    vec4s normal_columns[3];
    vec4s diffuse, specular;
} MkInstance;

/* Zero is an empty store. */
typedef struct MkGeometry {
    GLuint instances;
    MkBuffer uploads;
} MkGeometry;

/* Draws instances of a mesh, or if that is NULL of the polygon on which an ellipsoid is ray-cast.
 */
bool mk_geometry_draw(MkGeometry *geometry, const MkGl *gl, const MkMesh *mesh,
                      const MkInstance *instances, size_t count, MkDiag *diag);
void mk_geometry_free(MkGeometry *geometry, const MkGl *gl);

/* Feeds an attribute from the bound buffer. Whole numbers are scaled to run from 0 to 1. */
void mk_point_attribute(const MkGl *gl, GLuint attribute, GLint count, GLenum type, size_t stride,
                        size_t offset);
