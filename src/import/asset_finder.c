#include "import/asset_finder.h"

#include "base/source.h"
#include "base/suggest.h"
#include "import/obj/obj.h"
#include "import/obj/obj_file.h"
#include "mesh/primitives.h"

#include <stdlib.h>
#include <string.h>

bool mk_asset_finder_init(MkAssetFinder *finder, MkAssetCache *cache, MkStrings mesh_paths,
                          const char *script, MkDiag *diag) {
    static const char *const subfolders[] = {"Assets", "Assets/obj"};
    *finder = (MkAssetFinder){
        .cache = cache, .is_example = script[0] == '@', .roots = mesh_paths, .folders = mesh_paths};
    if (!mk_source_is_on_disk(script))
        return true;
    const char *script_folder = mk_arena_copy(&finder->arena, mk_path_folder(script).text, diag);
    if (!script_folder || !mk_strings_add(&finder->roots, script_folder, &finder->arena, diag))
        return false;
    finder->folders = finder->roots;
    for (size_t i = 0; i < MK_COUNT(subfolders); i++) {
        const char *folder =
            mk_arena_copy(&finder->arena, mk_path_join(script_folder, subfolders[i]).text, diag);
        if (!folder || !mk_strings_add(&finder->folders, folder, &finder->arena, diag))
            return false;
    }
    return true;
}

void mk_asset_finder_free(MkAssetFinder *finder) {
    mk_arena_free(&finder->arena);
    mk_buffer_free(&finder->objects);
}

static bool find_file(const MkAssetFinder *finder, const char *id, MkPath *path) {
    static const char *const extensions[] = {".obj", ".OBJ"};
    for (size_t i = 0; i < finder->folders.count; i++) {
        for (size_t j = 0; j < MK_COUNT(extensions); j++) {
            *path = mk_path_join(finder->folders.items[i], mk_path("%s%s", id, extensions[j]).text);
            if (mk_path_is_file(path->text))
                return true;
        }
    }
    return false;
}

/* Errors in the file are not reported, because the script may not use it at all. */
static void list_objects_in_file(MkAssetFinder *finder, const char *path) {
    MkBuffer names = {0};
    /* The file's own name is listed too, so that it can be suggested for a misspelt id. */
    mk_buffer_pack_text(&names, mk_path_stem(path).text);
    mk_obj_load_names(path, &names);
    for (MkBytes cursor = mk_buffer_bytes(&names); cursor.size > 0;) {
        mk_buffer_pack_text(&finder->objects, mk_unpack(&cursor).data);
        mk_buffer_pack_text(&finder->objects, path);
    }
    mk_buffer_free(&names);
}

static bool list_objects(MkAssetFinder *finder, MkDiag *diag) {
    for (size_t i = 0; !finder->has_listed_objects && i < finder->folders.count; i++) {
        MkStrings files;
        if (!mk_path_list(finder->folders.items[i], &files, &finder->arena, diag))
            return false;
        for (size_t j = 0; j < files.count; j++)
            if (mk_path_has_extension(files.items[j], ".obj") &&
                mk_path_is_inside(files.items[j], finder->roots))
                list_objects_in_file(finder, files.items[j]);
    }
    finder->has_listed_objects = true;
    return mk_buffer_check(&finder->objects, diag);
}

static const char *find_object(const MkAssetFinder *finder, const char *id) {
    for (MkBytes cursor = mk_buffer_bytes(&finder->objects); cursor.size > 0;) {
        const char *name = mk_unpack(&cursor).data;
        const char *path = mk_unpack(&cursor).data;
        if (strcmp(name, id) == 0)
            return path;
    }
    return NULL;
}

/* Replaces the course's sphere mesh with the built-in sphere, which can be drawn exactly. A sphere
 * with several materials is kept, because they are assigned to its own triangles. */
static MkMesh *load_obj(const char *path, const char *object, MkDiag *diag) {
    MkMesh *mesh = mk_obj_load(path, object, diag);
    MkBytes uses = mesh ? mk_buffer_bytes(&mesh->uses) : (MkBytes){0};
    /* Skipping the first usemtl's index and name leaves something only if there is a second. */
    mk_unpack(&uses);
    mk_unpack(&uses);
    if (!mesh || uses.size > 0 || !mk_mesh_is_course_sphere(mesh))
        return mesh;
    MkMesh *sphere = mk_primitive_create(MK_PRIMITIVE_SPHERE, diag);
    if (sphere) {
        sphere->libraries = mesh->libraries;
        sphere->uses = mesh->uses;
        mesh->libraries = mesh->uses = (MkBuffer){0};
    }
    mk_mesh_free(mesh);
    return sphere;
}

const MkEmbedded *mk_asset_find_built_in(const MkAssetFinder *finder, const char *name) {
    return finder->is_example ? mk_embedded_find("Assets", name) : NULL;
}

static MkMesh *load_built_in(const MkAssetFinder *finder, const char *id, MkDiag *diag) {
    const MkEmbedded *example = mk_asset_find_built_in(finder, id);
    if (!example)
        return mk_primitive_create((MkPrimitive)mk_word_index(mk_primitive_names, id), diag);
    MkBuffer text = {0};
    MkMesh *mesh = mk_buffer_add(&text, example->data, example->size) || mk_fail_memory(diag)
                       ? mk_obj_parse(text.data, NULL, id, diag)
                       : NULL;
    mk_buffer_free(&text);
    return mesh;
}

/* If `path` is NULL, `name` is a built-in mesh. Otherwise `name` is an object in that file, or NULL
 * for the whole file. */
static const MkMesh *find_or_load_mesh(MkAssetFinder *finder, const char *path, const char *name,
                                       uint64_t *key, MkDiag *diag) {
    *key = mk_asset_key(path ? path : "@", name);
    const MkAsset *cached = mk_asset_cache_find(finder->cache, *key);
    if (cached)
        return cached->mesh;
    MkMesh *mesh = path ? load_obj(path, name, diag) : load_built_in(finder, name, diag);
    return mesh && mk_asset_cache_add(finder->cache,
                                      (MkAsset){*key, mesh, NULL, path ? strdup(path) : NULL}, diag)
               ? mesh
               : NULL;
}

static void report_unknown(const MkAssetFinder *finder, const char *id, MkWhere where,
                           MkDiag *diag) {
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
    for (MkBytes cursor = mk_buffer_bytes(&finder->objects); cursor.size > 0; mk_unpack(&cursor))
        mk_suggester_offer(&suggester, mk_unpack(&cursor).data);
    mk_fail(diag, "unknown-mesh", where,
            "there is no mesh '%s'" MK_CURE
            "%s\nA mesh of your own goes in %s.obj, beside the script or in a --mesh-path",
            id, mk_suggester_cure(&suggester).text, id);
}

const MkMesh *mk_asset_find_mesh(MkAssetFinder *finder, const char *id, MkWhere where,
                                 uint64_t *key, MkDiag *diag) {
    MkPath path;
    if (find_file(finder, id, &path)) {
        if (mk_path_is_inside(path.text, finder->roots))
            return find_or_load_mesh(finder, path.text, NULL, key, diag);
        mk_fail(diag, "outside-folders", where,
                "the mesh '%s' lies outside the script's folder" MK_CURE
                "copy it there, or name its real folder with --mesh-path",
                id);
        return NULL;
    }
    if (!list_objects(finder, diag))
        return NULL;
    const char *object_file = find_object(finder, id);
    if (object_file)
        return find_or_load_mesh(finder, object_file,
                                 strcmp(mk_path_stem(object_file).text, id) == 0 ? NULL : id, key,
                                 diag);
    const int primitive = mk_word_index(mk_primitive_names, id);
    if ((primitive >= 0 && strcmp(mk_primitive_names[primitive], id) == 0) ||
        mk_asset_find_built_in(finder, id))
        return find_or_load_mesh(finder, NULL, id, key, diag);
    report_unknown(finder, id, where, diag);
    return NULL;
}
