#include "rig/assets.h"

#include "base/source.h"
#include "base/suggest.h"
#include "mesh/obj.h"
#include "mesh/primitives.h"

#include <string.h>

bool mk_assets_init(MkAssets *assets, MkStrings mesh_paths, const char *script_folder,
                    MkDiag *diag) {
    static const char *const subfolders[] = {"Assets", "Assets/obj"};
    *assets = (MkAssets){.roots = mesh_paths, .folders = mesh_paths};
    if (!script_folder)
        return true;
    if (!mk_strings_add(&assets->roots, script_folder, &assets->arena, diag))
        return false;
    assets->folders = assets->roots;
    for (size_t i = 0; i < MK_COUNT(subfolders); i++) {
        const char *folder =
            mk_arena_copy(&assets->arena, mk_path_join(script_folder, subfolders[i]).text, diag);
        if (!folder || !mk_strings_add(&assets->folders, folder, &assets->arena, diag))
            return false;
    }
    return true;
}

void mk_assets_free(MkAssets *assets) {
    mk_arena_free(&assets->arena);
    mk_buffer_free(&assets->objects);
}

static bool find_file(const MkAssets *assets, const char *id, MkPath *path) {
    static const char *const extensions[] = {".obj", ".OBJ"};
    for (size_t i = 0; i < assets->folders.count; i++) {
        for (size_t j = 0; j < MK_COUNT(extensions); j++) {
            *path = mk_path_join(assets->folders.items[i], mk_path("%s%s", id, extensions[j]).text);
            if (mk_path_is_file(path->text))
                return true;
        }
    }
    return false;
}

/* A file that the script does not use is none of its business, so faults in it go unreported. */
static void note_objects_in(MkAssets *assets, const char *path) {
    MkBuffer text = {0};
    MkBuffer names = {0};
    mk_buffer_pack_text(&names, mk_path_stem(path).text); /* to be suggested, like the others */
    if (mk_source_read(path, MK_SOURCE_MESH, &text, &(MkDiag){0}))
        mk_obj_list_objects(text.data, &names);
    for (MkBytes cursor = mk_buffer_bytes(&names); cursor.size > 0;) {
        mk_buffer_pack_text(&assets->objects, mk_unpack(&cursor).data);
        mk_buffer_pack_text(&assets->objects, path);
    }
    mk_buffer_free(&names);
    mk_buffer_free(&text);
}

static bool list_objects(MkAssets *assets, MkDiag *diag) {
    for (size_t i = 0; !assets->objects_known && i < assets->folders.count; i++) {
        MkStrings files;
        if (!mk_path_list(assets->folders.items[i], &files, &assets->arena, diag))
            return false;
        for (size_t j = 0; j < files.count; j++)
            if (mk_path_has_extension(files.items[j], ".obj") &&
                mk_path_is_inside(files.items[j], assets->roots))
                note_objects_in(assets, files.items[j]);
    }
    assets->objects_known = true;
    return mk_buffer_check(&assets->objects, diag);
}

static const char *find_object(const MkAssets *assets, const char *id) {
    for (MkBytes cursor = mk_buffer_bytes(&assets->objects); cursor.size > 0;) {
        const char *name = mk_unpack(&cursor).data;
        const char *path = mk_unpack(&cursor).data;
        if (strcmp(name, id) == 0)
            return path;
    }
    return NULL;
}

static MkMesh *load_obj(const char *path, const char *object, MkDiag *diag) {
    MkBuffer text = {0};
    MkMesh *mesh = mk_source_read(path, MK_SOURCE_MESH, &text, diag)
                       ? mk_obj_parse(text.data, object, path, diag)
                       : NULL;
    mk_buffer_free(&text);
    if (!mesh || !mk_mesh_is_course_sphere(mesh))
        return mesh;
    mk_mesh_free(mesh);
    return mk_primitive_create(MK_PRIMITIVE_SPHERE, diag);
}

static void report_unknown(const MkAssets *assets, const char *id, MkWhere where, MkDiag *diag) {
    if (strcmp(id, "suzanne") == 0) {
        mk_fail(
            diag, "unknown-mesh", where,
            "the mesh 'suzanne' is not built in" MK_CURE
            "put the course's suzanne.obj beside the script, or name its folder with --mesh-path");
        return;
    }
    MkSuggester suggester = mk_suggester(id);
    for (const char *const *name = mk_primitive_names; *name; name++)
        mk_suggester_offer(&suggester, *name);
    for (MkBytes cursor = mk_buffer_bytes(&assets->objects); cursor.size > 0; mk_unpack(&cursor))
        mk_suggester_offer(&suggester, mk_unpack(&cursor).data);
    mk_fail(diag, "unknown-mesh", where,
            "there is no mesh '%s'" MK_CURE
            "%s\nA mesh of your own goes in %s.obj, beside the script or in a --mesh-path",
            id, mk_suggester_cure(&suggester).text, id);
}

MkMesh *mk_assets_load(MkAssets *assets, const char *id, MkWhere where, MkDiag *diag) {
    MkPath path;
    if (find_file(assets, id, &path)) {
        if (mk_path_is_inside(path.text, assets->roots))
            return load_obj(path.text, NULL, diag);
        mk_fail(diag, "outside-folders", where,
                "the mesh '%s' lies outside the script's folder" MK_CURE
                "copy it there, or name its real folder with --mesh-path",
                id);
        return NULL;
    }
    if (!list_objects(assets, diag))
        return NULL;
    const char *holder = find_object(assets, id);
    if (holder)
        return load_obj(holder, strcmp(mk_path_stem(holder).text, id) == 0 ? NULL : id, diag);
    const int primitive = mk_word_index(mk_primitive_names, id);
    if (primitive >= 0 && strcmp(mk_primitive_names[primitive], id) == 0)
        return mk_primitive_create((MkPrimitive)primitive, diag);
    report_unknown(assets, id, where, diag);
    return NULL;
}
