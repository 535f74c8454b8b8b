#include "import/obj/obj_file.h"

#include "base/cache.h"
#include "base/source.h"
#include "base/text_reader.h"
#include "import/obj/obj.h"

#include <unistd.h>

/* The vertices and the indices follow, and then the libraries and the uses, packed. */
typedef struct Header {
    uint64_t vertex_count, index_count, hash;
    uint32_t is_closed, has_uv;
    MkBox bounds;
} Header;

static void store(const MkCacheEntry *entry, const MkMesh *mesh) {
    const Header header = {mesh->vertex_count, mesh->index_count, mesh->hash,
                           mesh->is_closed,    mesh->has_uv,      mesh->bounds};
    MkBuffer copy = {0};
    mk_buffer_add(&copy, &header, sizeof header);
    mk_buffer_add(&copy, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    mk_buffer_add(&copy, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    mk_buffer_pack(&copy, mesh->libraries.data, mesh->libraries.size);
    mk_buffer_pack(&copy, mesh->uses.data, mesh->uses.size);
    mk_cache_store(entry, &copy);
    mk_buffer_free(&copy);
}

/* Takes over the copy's memory, if it succeeds. */
static MkMesh *restore(MkBuffer *copy) {
    const Header *header = (const void *)copy->data;
    if (copy->size < sizeof *header || header->vertex_count > copy->size ||
        header->index_count > copy->size)
        return NULL;
    const size_t used = sizeof *header + header->vertex_count * sizeof(MkVertex) +
                        header->index_count * sizeof(uint32_t);
    MkMesh *mesh = used < copy->size ? mk_alloc(1, sizeof *mesh, &(MkDiag){0}) : NULL;
    if (!mesh)
        return NULL;
    const MkVertex *vertices = (const MkVertex *)(header + 1);
    *mesh = (MkMesh){vertices,
                     header->vertex_count,
                     (const uint32_t *)(vertices + header->vertex_count),
                     header->index_count,
                     .storage = {copy->data},
                     .bounds = header->bounds,
                     .hash = header->hash,
                     .is_closed = header->is_closed,
                     .has_uv = header->has_uv};
    MkBytes rest = {copy->data + used, copy->size - used};
    const MkBytes libraries = mk_unpack(&rest);
    const MkBytes uses = mk_unpack(&rest);
    mk_buffer_add(&mesh->libraries, libraries.data, libraries.size);
    mk_buffer_add(&mesh->uses, uses.data, uses.size);
    *copy = (MkBuffer){0};
    return mesh;
}

/* Passes a record on, and notes that there was one. */
typedef struct Relay {
    MkDiag *diag;
    bool has_heard;
} Relay;

static void hear(void *context, const MkRecord *record) {
    Relay *relay = context;
    relay->has_heard = true;
    mk_diag_emit(relay->diag, record);
}

MkMesh *mk_obj_load(const char *path, const char *object, MkDiag *diag) {
    /* The number goes up whenever the layout, or what the reader makes of a file, changes. */
    const MkCacheEntry entry =
        mk_cache_entry_of_file(path, mk_phrase("mesh 2 %s", object ? object : "").text);
    const int file = mk_source_open(path, MK_SOURCE_MESH,
                                    diag); /* it must be readable, and counts as an input */
    if (file < 0)
        return NULL;
    close(file);
    MkBuffer content = {0};
    MkMesh *mesh = mk_cache_load(&entry, &content) ? restore(&content) : NULL;
    mk_buffer_free(&content);
    if (mesh)
        return mesh;

    Relay relay = {diag, false};
    if (mk_text_read(path, MK_SOURCE_MESH, &content, diag))
        mesh = mk_obj_parse(content.data, object, path, &(MkDiag){.sink = hear, .context = &relay});
    mk_buffer_free(&content);
    if (mesh && *entry.path.text && !relay.has_heard) /* a warning must come every time */
        store(&entry, mesh);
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
