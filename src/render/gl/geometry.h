/* Keeps vertex data in GL buffers. Each mesh is uploaded once. Instances are streamed, as are the
 * vertices of deformed meshes. */
#pragma once

#include "base/hash_index.h"
#include "mesh/mesh.h"
#include "render/gl/functions.h"

/* The members match the per-instance attributes of shaders/instance.glsl. */
typedef struct MkInstance {
    vec4s model_view_rows[3];
    vec4s normal_columns[3];
    vec4s diffuse, specular, finish, push, up;
} MkInstance;

typedef MK_ARRAY(MkInstance) MkInstanceArray;

/* This is a cache of uploaded meshes. A zeroed one is empty and ready for use. */
typedef struct MkGeometry {
    GLuint instances, reordered;
    MK_ARRAY(struct MkMeshUpload) uploads;
    MkHashIndex by_hash;
} MkGeometry;

/* A draw range is a range of a mesh's indices. If `mesh` is NULL, it stands for the square on which
 * a sphere is ray-cast. */
typedef struct MkDrawRange {
    const MkMesh *mesh;
    size_t first, count;
    const uint32_t *reordered; /* the same triangles in another order, or NULL */
} MkDrawRange;

bool mk_geometry_draw(MkGeometry *geometry, const MkGl *gl, MkDrawRange range,
                      const MkInstance *instances, size_t count, MkDiag *diag);

/* A run is either one instance with indices of its own, or several that are drawn whole. */
typedef struct MkInstanceRun {
    size_t instance_count;
    bool is_culled;
    size_t index_count; /* if it is culled */
} MkInstanceRun;

typedef struct MkCulledDraw {
    const MkInstanceRun *runs;
    size_t run_count;
    const MkIndexArray *indices; /* of each culled run in turn */
} MkCulledDraw;

/* The driver must have GL_ARB_base_instance. A reordered range must have only one instance. */
bool mk_geometry_draw_culled(MkGeometry *geometry, const MkGl *gl, MkDrawRange range,
                             const MkInstance *instances, size_t count, MkCulledDraw draw,
                             MkDiag *diag);

void mk_geometry_free(MkGeometry *geometry, const MkGl *gl);

/* Sets an attribute to read from the bound buffer. Integers are normalised to the range 0 to 1. */
void mk_gl_set_attribute(const MkGl *gl, GLuint attribute, GLint count, GLenum type, size_t stride,
                         size_t offset);
