#include "render/gl/geometry.h"

#include "base/limits.h"

enum { FIRST_INSTANCE_ATTRIBUTE = 3, SQUARE_CORNERS = 4 };

/* An upload is identified by its mesh's content rather than its address, because a later puppet's
 * mesh may reuse an earlier one's memory. */
typedef struct MkMeshUpload {
    GLuint array;
    GLuint buffers[2]; /* vertices and indices */
} Upload;

static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr): GL wants it so
}

void mk_gl_set_attribute(const MkGl *gl, GLuint attribute, GLint count, GLenum type, size_t stride,
                         size_t offset) {
    gl->EnableVertexAttribArray(attribute);
    gl->VertexAttribPointer(attribute, count, type, type != GL_FLOAT, (GLsizei)stride,
                            as_pointer(offset));
}

static void upload_mesh(Upload *slot, const MkGl *gl, GLuint instances, const MkMesh *mesh) {
    gl->GenVertexArrays(1, &slot->array);
    gl->BindVertexArray(slot->array);
    gl->BindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint i = 0; i < sizeof(MkInstance) / sizeof(vec4s); i++) {
        mk_gl_set_attribute(gl, FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, sizeof(MkInstance),
                            i * sizeof(vec4s));
        gl->VertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
    }
    if (!mesh)
        return;
    gl->GenBuffers(2, slot->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, slot->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(MkVertex)),
                   mesh->vertices, GL_STATIC_DRAW);
    mk_gl_set_attribute(gl, 0, 3, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, position));
    mk_gl_set_attribute(gl, 1, 3, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, normal));
    mk_gl_set_attribute(gl, 2, 2, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, uv));
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, slot->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint32_t)),
                   mesh->indices, GL_STATIC_DRAW);
}

static const Upload *bind_mesh(MkGeometry *geometry, const MkGl *gl, const MkMesh *mesh,
                               MkDiag *diag) {
    const uint64_t hash = mesh ? mesh->hash : 0;
    size_t known = 0;
    if (mk_hash_index_find(&geometry->by_hash, hash, &known)) {
        gl->BindVertexArray(geometry->uploads.items[known].array);
        return &geometry->uploads.items[known];
    }
    /* One puppet cannot use this many meshes, so most of them belong to earlier puppets. */
    if (geometry->uploads.count > MK_MAX_MESHES)
        mk_geometry_free(geometry, gl);
    if (!geometry->instances)
        gl->GenBuffers(1, &geometry->instances);
    if (!mk_array_push(&geometry->uploads, (Upload){0}) ||
        !mk_hash_index_add(&geometry->by_hash, hash, geometry->uploads.count - 1)) {
        mk_fail_memory(diag);
        return NULL;
    }
    Upload *slot = mk_array_last(&geometry->uploads);
    upload_mesh(slot, gl, geometry->instances, mesh);
    return slot;
}

static void draw_reordered(MkGeometry *geometry, const MkGl *gl, const Upload *slot,
                           MkDrawRange range, size_t count) {
    if (!geometry->reordered)
        gl->GenBuffers(1, &geometry->reordered);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->reordered);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(range.count * sizeof(uint32_t)),
                   range.reordered, GL_STREAM_DRAW);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT, NULL,
                              (GLsizei)count);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, slot->buffers[1]);
}

bool mk_geometry_draw(MkGeometry *geometry, const MkGl *gl, MkDrawRange range,
                      const MkInstance *instances, size_t count, MkDiag *diag) {
    const Upload *slot = bind_mesh(geometry, gl, range.mesh, diag);
    if (!slot)
        return false;
    gl->BindBuffer(GL_ARRAY_BUFFER, geometry->instances);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances,
                   GL_STREAM_DRAW);
    if (range.reordered)
        draw_reordered(geometry, gl, slot, range, count);
    else if (range.mesh)
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                                  as_pointer(range.first * sizeof(uint32_t)), (GLsizei)count);
    else
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, SQUARE_CORNERS, (GLsizei)count);
    return true;
}

void mk_geometry_free(MkGeometry *geometry, const MkGl *gl) {
    for (size_t i = 0; i < geometry->uploads.count; i++) {
        const Upload *slot = &geometry->uploads.items[i];
        gl->DeleteVertexArrays(1, &slot->array);
        gl->DeleteBuffers(2, slot->buffers);
    }
    gl->DeleteBuffers(1, &geometry->instances);
    gl->DeleteBuffers(1, &geometry->reordered);
    mk_array_free(&geometry->uploads);
    mk_hash_index_free(&geometry->by_hash);
    geometry->instances = geometry->reordered = 0;
}
