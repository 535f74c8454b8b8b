#include "render/gl/geometry.h"

#include "base/limits.h"

enum { FIRST_INSTANCE_ATTRIBUTE = 3, COLOR_ATTRIBUTE = 14, SECOND_UV_ATTRIBUTE = 15 };
enum { VERTICES, INDICES, COLORS, SECOND_UVS, BUFFER_COUNT };
enum { SQUARE_CORNERS = 4 };

/* An upload is identified by its mesh's content rather than its address, because a later puppet's
 * mesh may reuse an earlier one's memory. All deformations of a mesh share its upload. */
typedef struct MkMeshUpload {
    GLuint array;
    GLuint buffers[BUFFER_COUNT]; /* 0 for any that the mesh does not need */
    uint64_t posed_hash;          /* of the mesh whose vertices it now holds */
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

/* Creates the buffer if `*buffer` is 0, and leaves it bound. */
static void fill_buffer(const MkGl *gl, GLenum target, GLuint *buffer, const void *data,
                        size_t size, GLenum usage) {
    if (!*buffer)
        gl->GenBuffers(1, buffer);
    gl->BindBuffer(target, *buffer);
    gl->BufferData(target, (GLsizeiptr)size, data, usage);
}

static void upload_vertices(Upload *slot, const MkGl *gl, const MkMesh *mesh) {
    fill_buffer(gl, GL_ARRAY_BUFFER, &slot->buffers[VERTICES], mesh->vertices,
                mesh->vertex_count * sizeof(MkVertex),
                mesh->rest ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    slot->posed_hash = mesh->hash;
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
    upload_vertices(slot, gl, mesh);
    mk_gl_set_attribute(gl, 0, 3, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, position));
    mk_gl_set_attribute(gl, 1, 3, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, normal));
    mk_gl_set_attribute(gl, 2, 2, GL_FLOAT, sizeof(MkVertex), offsetof(MkVertex, uv));
    if (mesh->colors) {
        fill_buffer(gl, GL_ARRAY_BUFFER, &slot->buffers[COLORS], mesh->colors,
                    mesh->vertex_count * sizeof(vec4s), GL_STATIC_DRAW);
        mk_gl_set_attribute(gl, COLOR_ATTRIBUTE, 4, GL_FLOAT, sizeof(vec4s), 0);
    }
    if (mesh->second_uvs) {
        fill_buffer(gl, GL_ARRAY_BUFFER, &slot->buffers[SECOND_UVS], mesh->second_uvs,
                    mesh->vertex_count * sizeof(vec2s), GL_STATIC_DRAW);
        mk_gl_set_attribute(gl, SECOND_UV_ATTRIBUTE, 2, GL_FLOAT, sizeof(vec2s), 0);
    }
    fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, &slot->buffers[INDICES], mesh->indices,
                mesh->index_count * sizeof(uint32_t), GL_STATIC_DRAW);
}

static const Upload *bind_mesh(MkGeometry *geometry, const MkGl *gl, const MkMesh *mesh,
                               MkDiag *diag) {
    const uint64_t hash = !mesh ? 0 : mesh->rest ? mesh->rest->hash : mesh->hash;
    size_t known = 0;
    if (mk_hash_index_find(&geometry->by_hash, hash, &known)) {
        Upload *slot = &geometry->uploads.items[known];
        gl->BindVertexArray(slot->array);
        if (mesh && slot->posed_hash != mesh->hash)
            upload_vertices(slot, gl, mesh);
        return slot;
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
    fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, &geometry->reordered, range.reordered,
                range.count * sizeof(uint32_t), GL_STREAM_DRAW);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT, NULL,
                              (GLsizei)count);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, slot->buffers[INDICES]);
}

bool mk_geometry_draw(MkGeometry *geometry, const MkGl *gl, MkDrawRange range,
                      const MkInstance *instances, size_t count, MkDiag *diag) {
    const Upload *slot = bind_mesh(geometry, gl, range.mesh, diag);
    if (!slot)
        return false;
    fill_buffer(gl, GL_ARRAY_BUFFER, &geometry->instances, instances, count * sizeof *instances,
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

bool mk_geometry_draw_culled(MkGeometry *geometry, const MkGl *gl, MkDrawRange range,
                             const MkInstance *instances, size_t count, MkCulledDraw draw,
                             MkDiag *diag) {
    if (draw.run_count == 1 && !draw.runs[0].is_culled)
        return mk_geometry_draw(geometry, gl, range, instances, count, diag);
    const Upload *slot = bind_mesh(geometry, gl, range.mesh, diag);
    if (!slot)
        return false;
    fill_buffer(gl, GL_ARRAY_BUFFER, &geometry->instances, instances, count * sizeof *instances,
                GL_STREAM_DRAW);
    fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, &geometry->reordered, draw.indices->items,
                draw.indices->count * sizeof(uint32_t), GL_STREAM_DRAW);
    size_t first_instance = 0;
    size_t first_index = 0;
    for (const MkInstanceRun *run = draw.runs; run < draw.runs + draw.run_count; run++) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                       run->is_culled ? geometry->reordered : slot->buffers[INDICES]);
        gl->DrawElementsInstancedBaseInstance(
            GL_TRIANGLES, (GLsizei)(run->is_culled ? run->index_count : range.count),
            GL_UNSIGNED_INT,
            as_pointer((run->is_culled ? first_index : range.first) * sizeof(uint32_t)),
            (GLsizei)run->instance_count, (GLuint)first_instance);
        first_instance += run->instance_count;
        first_index += run->index_count;
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, slot->buffers[INDICES]);
    return true;
}

void mk_geometry_free(MkGeometry *geometry, const MkGl *gl) {
    for (size_t i = 0; i < geometry->uploads.count; i++) {
        const Upload *slot = &geometry->uploads.items[i];
        gl->DeleteVertexArrays(1, &slot->array);
        gl->DeleteBuffers(BUFFER_COUNT, slot->buffers);
    }
    gl->DeleteBuffers(1, &geometry->instances);
    gl->DeleteBuffers(1, &geometry->reordered);
    mk_array_free(&geometry->uploads);
    mk_hash_index_free(&geometry->by_hash);
    geometry->instances = geometry->reordered = 0;
}
