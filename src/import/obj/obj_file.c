#include "import/obj/obj_file.h"

#include "base/source.h"
#include "base/text_reader.h"
#include "import/obj/obj_cache.h"

#include <unistd.h>

MkObjFile *mk_obj_file_create(const char *path, MkDiag *diag) {
    MkObjFile *file = mk_alloc(1, sizeof *file, diag);
    if (file && (file->path = mk_arena_copy(&file->arena, path, diag)))
        return file;
    free(file);
    return NULL;
}

void mk_obj_file_free(MkObjFile *file) {
    mk_array_free(&file->outline.objects);
    mk_array_free(&file->outline.libraries);
    mk_obj_free(&file->obj);
    mk_arena_free(&file->arena);
    free(file);
}

bool mk_obj_file_list_objects(MkObjFile *file, MkDiag *diag) {
    if (file->has_listed_objects)
        return true;
    file->has_listed_objects = true;
    mk_array_free(&file->outline.libraries);
    const MkCacheEntry entry = mk_obj_outline_entry(file->path);
    if (mk_obj_load_stored_outline(&entry, &file->outline, &file->arena))
        return true;
    MkBuffer text = {0};
    MkDiag reading = {0};
    bool ok = true;
    if (mk_text_read(file->path, MK_SOURCE_MESH, &text, &reading)) {
        ok = mk_obj_read_outline(&file->outline, text.data, &file->arena, diag);
        if (ok)
            mk_obj_store_outline(&entry, &file->outline);
    }
    mk_buffer_free(&text);
    return ok && (reading.status != MK_STATUS_MACHINE_FAILED || mk_fail_memory(diag));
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

static bool parse(MkObjFile *file, MkDiag *diag) {
    if (file->is_parsed)
        return true;
    DiagForwarder forwarder = {diag, false};
    MkBuffer text = {0};
    mk_obj_free(&file->obj);
    file->is_parsed = mk_text_read(file->path, MK_SOURCE_MESH, &text, diag) &&
                      mk_obj_read(&file->obj, text.data, file->path, &file->arena,
                                  &(MkDiag){.sink = forward_record, .context = &forwarder});
    file->has_message = forwarder.has_forwarded;
    mk_buffer_free(&text);
    return file->is_parsed;
}

/* Even if its meshes are cached, the file must be readable and be recorded as an input. */
static bool open_once(MkObjFile *file, MkDiag *diag) {
    const int descriptor = file->is_opened ? -1 : mk_source_open(file->path, MK_SOURCE_MESH, diag);
    if (descriptor >= 0) {
        close(descriptor);
        file->is_opened = true;
    }
    return file->is_opened;
}

static bool load_mesh(MkObjFile *file, const char *object, MkObjMesh *result,
                      MkNameArray *libraries, MkDiag *diag) {
    const MkCacheEntry entry = mk_obj_mesh_entry(file->path, object);
    if (mk_obj_load_stored_mesh(&entry, result, libraries, &file->arena))
        return true;
    if (!parse(file, diag) || !mk_obj_build_mesh(result, &file->obj, object, file->path, diag))
        return false;
    if (!object) {
        if (!mk_array_append(libraries, file->obj.libraries.items, file->obj.libraries.count))
            return mk_fail_memory(diag);
        /* Few scripts use both the whole file and its objects, so the memory is given back. */
        mk_obj_free(&file->obj);
        file->is_parsed = false;
    }
    /* A mesh that caused a message is not cached, so that the message appears on every run. */
    if (!file->has_message)
        mk_obj_store_mesh(&entry, result, libraries);
    return true;
}

bool mk_obj_file_load_mesh(MkObjFile *file, const char *object, MkObjMesh *result, MkDiag *diag) {
    /* The whole mesh comes with the libraries' names, and the objects share the outline's. */
    MkNameArray libraries = {0};
    const bool ok = open_once(file, diag) && (!object || mk_obj_file_list_objects(file, diag)) &&
                    load_mesh(file, object, result, &libraries, diag);
    if (ok && file->outline.libraries.count == 0) {
        mk_array_free(&file->outline.libraries);
        file->outline.libraries = libraries;
    } else {
        mk_array_free(&libraries);
    }
    return ok;
}
