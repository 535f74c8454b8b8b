/* Vertex data on the GL side: each mesh once, and a stream of instances. */
#pragma once

#include "mesh/mesh.h"
#include "render/gl/functions.h"

/* The attributes of shaders/instance.glsl. */
typedef struct MkInstance {
    vec4s model_view_rows[3];
    vec4s normal_columns[3];
    vec4s diffuse, specular, finish, push, up;
} MkInstance;

typedef MK_ARRAY(MkInstance) MkInstanceArray;

/* Zero is an empty store. */
typedef struct MkGeometry {
    GLuint instances, reordered;
    MK_ARRAY(struct MkMeshUpload) uploads;
} MkGeometry;

/* Some of a mesh's indices; or without a mesh, the square on which a sphere is ray-cast. */
typedef struct MkShape {
    const MkMesh *mesh;
    size_t first, count;
    const uint32_t *reordered; /* the same triangles in another order, or NULL */
} MkShape;

bool mk_geometry_draw(MkGeometry *geometry, const MkGl *gl, MkShape shape,
                      const MkInstance *instances, size_t count, MkDiag *diag);

void mk_geometry_free(MkGeometry *geometry, const MkGl *gl);

/* Feeds an attribute from the bound buffer. Whole numbers are scaled to run from 0 to 1. */
void mk_point_attribute(const MkGl *gl, GLuint attribute, GLint count, GLenum type, size_t stride,
                        size_t offset);
