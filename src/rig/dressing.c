#include "rig/dressing.h"

#include "base/limits.h"
#include "base/records.h"
#include "base/source.h"
#include "base/suggest.h"
#include "mesh/mtl.h"

#include <stdlib.h>
#include <string.h>

static bool is_usable(const MkAssets *assets, const MkPath *path) {
    return mk_path_is_file(path->text) && mk_path_is_inside(path->text, assets->roots);
}

/* Exporters write paths of the machine that they ran on, so beside an OBJ file the bare name will
 * do. */
static bool find(const MkAssets *assets, const char *name, const char *beside, MkPath *path) {
    MkPath own = mk_path("%s", name);
    for (char *slash = own.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (int bare = 0; beside && bare < 2; bare++) {
        *path = mk_path_join(beside, bare ? mk_path_name(own.text) : own.text);
        if (is_usable(assets, path))
            return true;
    }
    for (size_t i = 0; i < assets->folders.count; i++) {
        *path = mk_path_join(assets->folders.items[i], own.text);
        if (is_usable(assets, path))
            return true;
    }
    return false;
}

static bool lies_outside(const MkAssets *assets, const char *name) {
    for (size_t i = 0; i < assets->folders.count; i++)
        if (mk_path_is_file(mk_path_join(assets->folders.items[i], name).text))
            return true;
    return false;
}

static void report_missing(MkAssets *assets, const char *name, MkWhere where, MkDiag *diag) {
    if (lies_outside(assets, name)) {
        mk_fail(diag, "outside-folders", where,
                "the texture '%s' lies outside the script's folder" MK_CURE
                "copy it there, or name its real folder with --mesh-path",
                name);
        return;
    }
    MkSuggester suggester = mk_suggester(name);
    MkStrings files;
    for (size_t i = 0; i < assets->folders.count &&
                       mk_path_list(assets->folders.items[i], &files, &assets->arena, diag);
         i++)
        for (size_t j = 0; j < files.count; j++)
            mk_suggester_offer(&suggester, mk_path_name(files.items[j]));
    mk_fail(
        diag, "unknown-texture", where,
        "there is no texture '%s' in the script's folders" MK_CURE "%s", name,
        suggester.distance <= 3
            ? mk_suggester_cure(&suggester).text
            : "put it beside the script or in Assets/ there, or name its folder with --mesh-path");
}

static MkTexture *read_texture(const char *path, const char *name, MkWhere where, MkDiag *diag) {
    MkBuffer file = {0};
    MkPhrase problem;
    MkDiag reading = {.sink = mk_record_keep_cause, .context = &problem, .ledger = diag->ledger};
    MkTexture *texture = NULL;
    if (mk_source_read(path, MK_SOURCE_PICTURE, &file, &reading))
        texture = mk_texture_decode(mk_buffer_bytes(&file), name, where, diag);
    else
        mk_report(diag, MK_SEVERITY_ERROR, reading.status, "bad-texture", where,
                  "the texture '%s': %s", name, problem.text);
    mk_buffer_free(&file);
    return texture;
}

const MkTexture *mk_assets_texture(MkAssets *assets, const char *name, const char *beside,
                                   MkWhere where, MkDiag *diag) {
    MkPath path;
    const bool is_on_disk = find(assets, name, beside, &path);
    const MkEmbedded *example =
        is_on_disk ? NULL : mk_assets_built_in(assets, mk_path_stem(name).text);
    if (!is_on_disk && !example) {
        report_missing(assets, name, where, diag);
        return NULL;
    }
    MkShelf *shelf = assets->shelf;
    const uint64_t key = mk_shelf_key(example ? mk_path("@%s", name).text : path.text, "\ttexture");
    if (mk_shelf_find(shelf, key))
        return mk_shelf_find(shelf, key)->texture;
    MkTexture *texture =
        example ? mk_texture_decode((MkBytes){example->data, example->size}, name, where, diag)
                : read_texture(path.text, name, where, diag);
    if (!texture || !mk_shelf_add(shelf, (MkStock){.key = key, .texture = texture}, diag))
        return NULL;
    shelf->texture_bytes += (size_t)texture->image.width * (size_t)texture->image.height * 4;
    if (++shelf->texture_count <= MK_MAX_TEXTURES && shelf->texture_bytes <= MK_MAX_TEXTURE_BYTES)
        return texture;
    mk_fail(diag, "texture-too-large", where,
            "with '%s' there are more than %d textures, or %zu MiB of them" MK_CURE
            "use fewer, or scale them down",
            name, MK_MAX_TEXTURES, MK_MAX_TEXTURE_BYTES / MK_MIB);
    return NULL;
}

/* One mesh's libraries, while its runs are looked up. */
typedef struct Wardrobe {
    MkAssets *assets;
    MkPath folder;
    MkBuffer entries; /* MkMtlEntry */
    bool lacks_library;
    MkWhere where;
    MkDiag *diag;
} Wardrobe;

static bool read_library(Wardrobe *wardrobe, const char *name) {
    MkPath path;
    if (!find(wardrobe->assets, name, wardrobe->folder.text, &path)) {
        mk_note(wardrobe->diag, "missing-mtl", wardrobe->where,
                "this part has no material, and its mesh's '%s' is not there" MK_CURE
                "call set_material, or put that file beside the OBJ",
                name);
        wardrobe->lacks_library = true;
        return true;
    }
    MkBuffer text = {0};
    char *kept =
        mk_source_read(path.text, MK_SOURCE_MATERIALS, &text, wardrobe->diag)
            ? mk_arena_copy(&wardrobe->assets->arena, mk_buffer_text(&text), wardrobe->diag)
            : NULL;
    mk_buffer_free(&text);
    return kept && mk_mtl_parse(kept, path.text, &wardrobe->entries, wardrobe->diag);
}

/* One line may name several, and a name may have spaces. */
static bool read_libraries(Wardrobe *wardrobe, const char *names) {
    for (const char *end; (end = strcasestr(names, ".mtl "));
         names = end + 4 + strspn(end + 4, " "))
        if (!read_library(wardrobe, mk_path("%.*s", (int)(end + 4 - names), names).text))
            return false;
    return read_library(wardrobe, names);
}

/* It stays black if no library has that name. */
static bool dress_run(const Wardrobe *wardrobe, const char *name, MkMeshRun *run) {
    const MkMtlEntry *entry = NULL;
    for (size_t i = 0; !entry && i < MK_LENGTH(wardrobe->entries, MkMtlEntry); i++)
        if (strcmp(MK_ITEMS(wardrobe->entries, MkMtlEntry)[i].name, name) == 0)
            entry = &MK_ITEMS(wardrobe->entries, MkMtlEntry)[i];
    if (!entry && !wardrobe->lacks_library)
        mk_note(wardrobe->diag, "unknown-material", wardrobe->where,
                "some of the mesh's faces are black, because its MTL files have no material "
                "'%s'" MK_CURE "add it there, or call set_material",
                name);
    if (!entry)
        return true;
    run->material = entry->material;
    run->finish = entry->finish;
    if (entry->map || entry->finish.blends || glms_vec3_max(entry->finish.emission) > 0)
        run->material.finish = &run->finish;
    if (!entry->map)
        return true;
    if (glms_vec3_max(entry->material.kd) ==
        0) /* some exporters mean by this that the map is all */
        run->material.kd = glms_vec3_one();
    run->finish.texture = mk_assets_texture(wardrobe->assets, entry->map, wardrobe->folder.text,
                                            wardrobe->where, wardrobe->diag);
    if (!run->finish.texture)
        mk_note(wardrobe->diag, "texture-of-mtl", wardrobe->where,
                "the mesh's material '%s' names it, on line %d of its MTL file", name,
                entry->map_line);
    return run->finish.texture != NULL;
}

static bool dress_runs(const Wardrobe *wardrobe, MkMesh *mesh) {
    mesh->runs =
        mk_alloc(1 + mesh->uses.size / (3 * sizeof(size_t)), sizeof *mesh->runs, wardrobe->diag);
    MkBytes uses = mk_buffer_bytes(&mesh->uses);
    const char *name = "";
    for (size_t first = 0, end = 0; mesh->runs && first < mesh->index_count; first = end) {
        if (!mk_unpack_into(&uses, &end, sizeof end))
            end = mesh->index_count;
        if (end > first) {
            mesh->runs[mesh->run_count] = (MkMeshRun){.first = first, .count = end - first};
            if (!dress_run(wardrobe, name, &mesh->runs[mesh->run_count++]))
                return false;
        }
        name = mk_unpack(&uses).data;
    }
    return mesh->runs != NULL;
}

bool mk_assets_dress(MkAssets *assets, uint64_t key, MkWhere where, MkDiag *diag) {
    MkStock *stock = mk_shelf_find(assets->shelf, key);
    MkMesh *mesh = stock->mesh;
    if (!stock->file || mesh->uses.size == 0)
        return true;
    Wardrobe wardrobe = {assets, mk_path_folder(stock->file), {0}, false, where, diag};
    free(stock->file);
    stock->file = NULL;
    bool ok = true;
    for (MkBytes libraries = mk_buffer_bytes(&mesh->libraries); ok && libraries.size > 0;)
        ok = read_libraries(&wardrobe, mk_unpack(&libraries).data);
    if (ok && wardrobe.entries.size == 0 && mesh->libraries.size > 0 && !wardrobe.lacks_library)
        mk_note(diag, "unknown-material", where,
                "this part is black, because its mesh's MTL file has no materials" MK_CURE
                "export it again, or call set_material");
    ok = ok && (wardrobe.entries.size == 0 || dress_runs(&wardrobe, mesh));
    mk_buffer_free(&wardrobe.entries);
    return ok;
}
