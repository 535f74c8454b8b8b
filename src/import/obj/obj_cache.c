#include "import/obj/obj_cache.h"

/* Increase the version in an entry's name whenever its layout or the parser's output changes. */

MkCacheEntry mk_obj_mesh_entry(const char *path, const char *object) {
    return mk_cache_entry_of_file(path, object ? mk_phrase("mesh 3 of %s", object).text : "mesh 3");
}

MkCacheEntry mk_obj_outline_entry(const char *path) {
    return mk_cache_entry_of_file(path, "outline 2");
}

/* The start of a stored mesh. The vertices and the indices follow, and then, as packed fields, the
 * libraries and the uses of materials. */
typedef struct Header {
    uint64_t vertex_count, index_count, hash;
    uint32_t is_closed, has_uv, is_course_sphere, use_count;
    MkBox bounds;
} Header;

typedef struct StoredUse {
    uint32_t first_index, has_name;
} StoredUse;

static void pack_names(MkBuffer *bytes, const MkNameArray *names) {
    mk_buffer_pack(bytes, &names->count, sizeof names->count);
    for (size_t i = 0; i < names->count; i++)
        mk_buffer_pack_text(bytes, names->items[i]);
}

static bool unpack_names(MkBytes *cursor, MkNameArray *names, MkArena *arena) {
    size_t count = 0;
    bool ok = mk_unpack_into(cursor, &count, sizeof count);
    while (ok && names->count < count)
        ok = cursor->size > 0 && mk_names_add(names, mk_unpack(cursor).data, arena, &(MkDiag){0});
    return ok;
}

void mk_obj_store_mesh(const MkCacheEntry *entry, const MkObjMesh *mesh,
                       const MkNameArray *libraries) {
    if (!*entry->path.text)
        return;
    const MkMesh *geometry = mesh->mesh;
    const Header header = {
        geometry->vertex_count,     geometry->index_count, geometry->hash,
        geometry->is_closed,        geometry->has_uv,      mesh->is_course_sphere,
        (uint32_t)mesh->uses.count, geometry->bounds};
    MkBuffer bytes = {0};
    mk_buffer_add(&bytes, &header, sizeof header);
    mk_buffer_add(&bytes, geometry->vertices, geometry->vertex_count * sizeof(MkVertex));
    mk_buffer_add(&bytes, geometry->indices, geometry->index_count * sizeof(uint32_t));
    pack_names(&bytes, libraries);
    for (size_t i = 0; i < mesh->uses.count; i++) {
        const MkMaterialUse *use = &mesh->uses.items[i];
        const StoredUse stored = {(uint32_t)use->first_index, use->name != NULL};
        mk_buffer_pack(&bytes, &stored, sizeof stored);
        mk_buffer_pack_text(&bytes, use->name);
    }
    if (!bytes.failed)
        mk_cache_store(entry, &bytes);
    mk_buffer_free(&bytes);
}

static bool unpack_uses(MkBytes *cursor, const Header *header, MkObjMesh *mesh, MkArena *arena) {
    for (size_t i = 0; i < header->use_count; i++) {
        StoredUse use;
        if (!mk_unpack_into(cursor, &use, sizeof use) || use.first_index % 3 != 0 ||
            use.first_index >= header->index_count ||
            (i == 0 ? use.first_index != 0
                    : use.first_index <= mesh->uses.items[i - 1].first_index))
            return false;
        const char *name = mk_arena_copy(arena, mk_unpack(cursor).data, &(MkDiag){0});
        if (!name || !mk_array_push(&mesh->uses,
                                    (MkMaterialUse){use.first_index, use.has_name ? name : NULL}))
            return false;
    }
    return header->use_count > 0;
}

static bool are_indices_valid(const uint32_t *indices, const Header *header) {
    uint32_t greatest = 0;
    for (size_t i = 0; i < header->index_count; i++)
        greatest = indices[i] > greatest ? indices[i] : greatest;
    return header->index_count % 3 == 0 && greatest < header->vertex_count;
}

/* On success the mesh takes ownership of the buffer's memory, so that the vertices and indices need
 * not be copied. */
static bool unpack_mesh(MkBuffer *bytes, MkObjMesh *mesh, MkNameArray *libraries, MkArena *arena) {
    const Header *header = (const void *)bytes->data;
    if (bytes->size < sizeof *header || header->vertex_count > bytes->size ||
        header->index_count > bytes->size)
        return false;
    const size_t used = sizeof *header + header->vertex_count * sizeof(MkVertex) +
                        header->index_count * sizeof(uint32_t);
    if (used >= bytes->size)
        return false;
    const MkVertex *vertices = (const MkVertex *)(header + 1);
    const uint32_t *indices = (const uint32_t *)(vertices + header->vertex_count);
    MkBytes rest = {bytes->data + used, bytes->size - used};
    if (are_indices_valid(indices, header) && unpack_names(&rest, libraries, arena) &&
        unpack_uses(&rest, header, mesh, arena))
        mesh->mesh = mk_alloc(1, sizeof *mesh->mesh, &(MkDiag){0});
    if (!mesh->mesh)
        return false;
    *mesh->mesh = (MkMesh){vertices,
                           header->vertex_count,
                           indices,
                           header->index_count,
                           .storage = {bytes->data},
                           .bounds = header->bounds,
                           .hash = header->hash,
                           .is_closed = header->is_closed,
                           .has_uv = header->has_uv};
    mesh->is_course_sphere = header->is_course_sphere;
    *bytes = (MkBuffer){0};
    return true;
}

bool mk_obj_load_stored_mesh(const MkCacheEntry *entry, MkObjMesh *mesh, MkNameArray *libraries,
                             MkArena *arena) {
    MkBuffer bytes = {0};
    const bool ok = mk_cache_load(entry, &bytes) && unpack_mesh(&bytes, mesh, libraries, arena);
    mk_buffer_free(&bytes);
    if (!ok) {
        mk_obj_mesh_free(mesh);
        mk_array_free(libraries);
    }
    return ok;
}

void mk_obj_store_outline(const MkCacheEntry *entry, const MkObjOutline *outline) {
    MkBuffer bytes = {0};
    pack_names(&bytes, &outline->objects);
    pack_names(&bytes, &outline->libraries);
    if (!bytes.failed)
        mk_cache_store(entry, &bytes);
    mk_buffer_free(&bytes);
}

bool mk_obj_load_stored_outline(const MkCacheEntry *entry, MkObjOutline *outline, MkArena *arena) {
    MkBuffer bytes = {0};
    bool ok = mk_cache_load(entry, &bytes);
    MkBytes cursor = mk_buffer_bytes(&bytes);
    ok = ok && unpack_names(&cursor, &outline->objects, arena) &&
         unpack_names(&cursor, &outline->libraries, arena);
    mk_buffer_free(&bytes);
    if (!ok) {
        mk_array_free(&outline->objects);
        mk_array_free(&outline->libraries);
    }
    return ok;
}
