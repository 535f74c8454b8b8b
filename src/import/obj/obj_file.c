#include "import/obj/obj_file.h"

#include "base/cache.h"
#include "base/source.h"
#include "base/text_reader.h"
#include "import/obj/obj.h"

#include <unistd.h>

/* The start of a mesh in the disk cache. The vertices and the indices follow, and then the mesh's
 * `libraries` and `uses`, each packed. */
typedef struct CachedMeshHeader {
    uint64_t vertex_count, index_count, hash;
    uint32_t is_closed, has_uv;
    MkBox bounds;
} CachedMeshHeader;

static void write_cached_mesh(const MkCacheEntry *entry, const MkMesh *mesh) {
    const CachedMeshHeader header = {mesh->vertex_count, mesh->index_count, mesh->hash,
                                     mesh->is_closed,    mesh->has_uv,      mesh->bounds};
    MkBuffer bytes = {0};
    mk_buffer_add(&bytes, &header, sizeof header);
    mk_buffer_add(&bytes, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    mk_buffer_add(&bytes, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    mk_buffer_pack(&bytes, mesh->libraries.data, mesh->libraries.size);
    mk_buffer_pack(&bytes, mesh->uses.data, mesh->uses.size);
    mk_cache_store(entry, &bytes);
    mk_buffer_free(&bytes);
}

/* Returns NULL if the bytes are too few for their header. On success the mesh takes ownership of
 * the buffer's memory, so that the vertices and indices need not be copied. */
static MkMesh *mesh_from_cached_bytes(MkBuffer *bytes) {
    const CachedMeshHeader *header = (const void *)bytes->data;
    if (bytes->size < sizeof *header || header->vertex_count > bytes->size ||
        header->index_count > bytes->size)
        return NULL;
    const size_t used = sizeof *header + header->vertex_count * sizeof(MkVertex) +
                        header->index_count * sizeof(uint32_t);
    MkMesh *mesh = used < bytes->size ? mk_alloc(1, sizeof *mesh, &(MkDiag){0}) : NULL;
    if (!mesh)
        return NULL;
    const MkVertex *vertices = (const MkVertex *)(header + 1);
    *mesh = (MkMesh){vertices,
                     header->vertex_count,
                     (const uint32_t *)(vertices + header->vertex_count),
                     header->index_count,
                     .storage = {bytes->data},
                     .bounds = header->bounds,
                     .hash = header->hash,
                     .is_closed = header->is_closed,
                     .has_uv = header->has_uv};
    MkBytes rest = {bytes->data + used, bytes->size - used};
    const MkBytes libraries = mk_unpack(&rest);
    const MkBytes uses = mk_unpack(&rest);
    mk_buffer_add(&mesh->libraries, libraries.data, libraries.size);
    mk_buffer_add(&mesh->uses, uses.data, uses.size);
    *bytes = (MkBuffer){0};
    return mesh;
}

/* Forwards diagnostics, and remembers whether there were any. */
typedef struct DiagForwarder {
    MkDiag *diag;
    bool has_forwarded;
} DiagForwarder;

static void forward_record(void *context, const MkRecord *record) {
    DiagForwarder *forwarder = context;
    forwarder->has_forwarded = true;
    mk_diag_emit(forwarder->diag, record);
}

MkMesh *mk_obj_load(const char *path, const char *object, MkDiag *diag) {
    /* Increase this version number whenever the cached layout or the parser's output changes. */
    const MkCacheEntry entry =
        mk_cache_entry_of_file(path, mk_phrase("mesh 2 %s", object ? object : "").text);
    /* Even if the mesh is cached, the file must be readable and be recorded as an input. */
    const int file = mk_source_open(path, MK_SOURCE_MESH, diag);
    if (file < 0)
        return NULL;
    close(file);
    MkBuffer content = {0};
    MkMesh *mesh = mk_cache_load(&entry, &content) ? mesh_from_cached_bytes(&content) : NULL;
    mk_buffer_free(&content);
    if (mesh)
        return mesh;

    DiagForwarder forwarder = {diag, false};
    if (mk_text_read(path, MK_SOURCE_MESH, &content, diag))
        mesh = mk_obj_parse(content.data, object, path,
                            &(MkDiag){.sink = forward_record, .context = &forwarder});
    mk_buffer_free(&content);
    /* A mesh that caused a warning is not cached, so that the warning appears on every run. */
    if (mesh && *entry.path.text && !forwarder.has_forwarded)
        write_cached_mesh(&entry, mesh);
    return mesh;
}

void mk_obj_load_names(const char *path, MkBuffer *names) {
    const MkCacheEntry entry = mk_cache_entry_of_file(path, "objects 1");
    MkBuffer found = {0};
    MkBuffer text = {0};
    const bool is_cached = mk_cache_load(&entry, &found);
    if (!is_cached) {
        mk_buffer_truncate(&found, 0);
        if (mk_text_read(path, MK_SOURCE_MESH, &text, &(MkDiag){0}))
            mk_obj_list_objects(text.data, &found);
    }
    mk_buffer_add(names, found.data, found.size);
    if (text.size > 0)
        mk_cache_store(&entry, &found);
    mk_buffer_free(&text);
    mk_buffer_free(&found);
}
