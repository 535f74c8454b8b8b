#include "import/material_loader.h"

#include "base/limits.h"
#include "base/records.h"
#include "base/source.h"
#include "base/suggest.h"
#include "base/text_reader.h"
#include "import/obj/mtl.h"

#include <stdlib.h>
#include <string.h>

static bool is_usable(const MkAssetFinder *finder, const MkPath *path) {
    return mk_path_is_file(path->text) && mk_path_is_inside(path->text, finder->roots);
}

/* Exporters write paths that are valid only on the machine that they ran on, so in the OBJ file's
 * folder the name is also tried without its directories. */
static bool find_file(const MkAssetFinder *finder, const char *name, const char *obj_folder,
                      MkPath *path) {
    MkPath portable = mk_path("%s", name);
    for (char *slash = portable.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (int name_only = 0; obj_folder && name_only < 2; name_only++) {
        *path = mk_path_join(obj_folder, name_only ? mk_path_name(portable.text) : portable.text);
        if (is_usable(finder, path))
            return true;
    }
    for (size_t i = 0; i < finder->folders.count; i++) {
        *path = mk_path_join(finder->folders.items[i], portable.text);
        if (is_usable(finder, path))
            return true;
    }
    return false;
}

static bool lies_outside(const MkAssetFinder *finder, const char *name) {
    for (size_t i = 0; i < finder->folders.count; i++)
        if (mk_path_is_file(mk_path_join(finder->folders.items[i], name).text))
            return true;
    return false;
}

static void report_missing(MkAssetFinder *finder, const char *name, MkWhere where, MkDiag *diag) {
    if (lies_outside(finder, name)) {
        mk_fail(diag, "outside-folders", where,
                "the texture '%s' lies outside the script's folder" MK_CURE
                "copy it there, or name its real folder with --mesh-path",
                name);
        return;
    }
    MkSuggester suggester = mk_suggester(name);
    MkStrings files;
    for (size_t i = 0; i < finder->folders.count &&
                       mk_path_list(finder->folders.items[i], &files, &finder->arena, diag);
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
    MkDiag reading = {.sink = mk_record_keep_cause, .context = &problem, .inputs = diag->inputs};
    MkTexture *texture = NULL;
    if (mk_source_read(path, MK_SOURCE_PICTURE, &file, &reading))
        texture = mk_texture_decode(mk_buffer_bytes(&file), name, where, diag);
    else
        mk_report(diag, MK_SEVERITY_ERROR, reading.status, "bad-texture", where,
                  "the texture '%s': %s", name, problem.text);
    mk_buffer_free(&file);
    return texture;
}

const MkTexture *mk_asset_find_texture(MkAssetFinder *finder, const char *name,
                                       const char *obj_folder, MkWhere where, MkDiag *diag) {
    MkPath path;
    const bool is_on_disk = find_file(finder, name, obj_folder, &path);
    const MkEmbedded *example =
        is_on_disk ? NULL : mk_asset_find_built_in(finder, mk_path_stem(name).text);
    if (!is_on_disk && !example) {
        report_missing(finder, name, where, diag);
        return NULL;
    }
    MkAssetCache *cache = finder->cache;
    const uint64_t key = mk_asset_key(example ? mk_path("@%s", name).text : path.text, "\ttexture");
    if (mk_asset_cache_find(cache, key))
        return mk_asset_cache_find(cache, key)->texture;
    MkTexture *texture =
        example ? mk_texture_decode((MkBytes){example->data, example->size}, name, where, diag)
                : read_texture(path.text, name, where, diag);
    if (!texture || !mk_asset_cache_add(cache, (MkAsset){.key = key, .texture = texture}, diag))
        return NULL;
    cache->texture_bytes += (size_t)texture->image.width * (size_t)texture->image.height * 4;
    if (++cache->texture_count <= MK_MAX_TEXTURES && cache->texture_bytes <= MK_MAX_TEXTURE_BYTES)
        return texture;
    mk_fail(diag, "texture-too-large", where,
            "with '%s' there are more than %d textures, or %zu MiB of them" MK_CURE
            "use fewer, or scale them down",
            name, MK_MAX_TEXTURES, MK_MAX_TEXTURE_BYTES / MK_MIB);
    return NULL;
}

/* The materials in one mesh's MTL files, which are held while its submeshes are built. */
typedef struct MaterialLoader {
    MkAssetFinder *finder;
    MkPath folder;
    MkMtlEntryArray entries;
    bool lacks_library; /* some MTL file was not found */
    MkWhere where;
    MkDiag *diag;
} MaterialLoader;

static bool read_library(MaterialLoader *loader, const char *name) {
    MkPath path;
    if (!find_file(loader->finder, name, loader->folder.text, &path)) {
        mk_note(loader->diag, "missing-mtl", loader->where,
                "this part has no material, and its mesh's '%s' is not there" MK_CURE
                "call set_material, or put that file beside the OBJ",
                name);
        loader->lacks_library = true;
        return true;
    }
    MkBuffer text = {0};
    char *copy = mk_text_read(path.text, MK_SOURCE_MATERIALS, &text, loader->diag)
                     ? mk_arena_copy(&loader->finder->arena, mk_buffer_text(&text), loader->diag)
                     : NULL;
    mk_buffer_free(&text);
    return copy && mk_mtl_parse(copy, path.text, &loader->entries, loader->diag);
}

/* One mtllib line may name several files, and a name may contain spaces, so the line is split after
 * each ".mtl". */
static bool read_libraries(MaterialLoader *loader, const char *names) {
    for (const char *end; (end = strcasestr(names, ".mtl "));
         names = end + 4 + strspn(end + 4, " "))
        if (!read_library(loader, mk_path("%.*s", (int)(end + 4 - names), names).text))
            return false;
    return read_library(loader, names);
}

/* The submesh stays black if no MTL file has a material of that name. */
static bool load_submesh_material(const MaterialLoader *loader, const char *name,
                                  MkSubmesh *submesh) {
    const MkMtlEntry *entry = NULL;
    for (size_t i = 0; !entry && i < loader->entries.count; i++)
        if (strcmp(loader->entries.items[i].name, name) == 0)
            entry = &loader->entries.items[i];
    if (!entry && !loader->lacks_library)
        mk_note(loader->diag, "unknown-material", loader->where,
                "some of the mesh's faces are black, because its MTL files have no material "
                "'%s'" MK_CURE "add it there, or call set_material",
                name);
    if (!entry)
        return true;
    submesh->material = entry->material;
    submesh->finish = entry->finish;
    if (entry->map || entry->finish.blends || glms_vec3_max(entry->finish.emission) > 0)
        submesh->material.finish = &submesh->finish;
    if (!entry->map)
        return true;
    /* Some exporters write a black Kd to mean that the texture alone gives the colour. */
    if (glms_vec3_max(entry->material.kd) == 0)
        submesh->material.kd = glms_vec3_one();
    submesh->finish.texture = mk_asset_find_texture(loader->finder, entry->map, loader->folder.text,
                                                    loader->where, loader->diag);
    if (!submesh->finish.texture)
        mk_note(loader->diag, "texture-of-mtl", loader->where,
                "the mesh's material '%s' names it, on line %d of its MTL file", name,
                entry->map_line);
    return submesh->finish.texture != NULL;
}

static bool load_submeshes(const MaterialLoader *loader, MkMesh *mesh) {
    mesh->submeshes =
        mk_alloc(1 + mesh->uses.size / (3 * sizeof(size_t)), sizeof *mesh->submeshes, loader->diag);
    MkBytes uses = mk_buffer_bytes(&mesh->uses);
    const char *name = "";
    for (size_t first = 0, end = 0; mesh->submeshes && first < mesh->index_count; first = end) {
        if (!mk_unpack_into(&uses, &end, sizeof end))
            end = mesh->index_count;
        if (end > first) {
            mesh->submeshes[mesh->submesh_count] =
                (MkSubmesh){.first = first, .count = end - first};
            if (!load_submesh_material(loader, name, &mesh->submeshes[mesh->submesh_count++]))
                return false;
        }
        name = mk_unpack(&uses).data;
    }
    return mesh->submeshes != NULL;
}

bool mk_asset_load_materials(MkAssetFinder *finder, uint64_t key, MkWhere where, MkDiag *diag) {
    MkAsset *asset = mk_asset_cache_find(finder->cache, key);
    MkMesh *mesh = asset->mesh;
    if (!asset->file || mesh->uses.size == 0)
        return true;
    MaterialLoader loader = {finder, mk_path_folder(asset->file), {0}, false, where, diag};
    free(asset->file);
    asset->file = NULL;
    bool ok = true;
    for (MkBytes libraries = mk_buffer_bytes(&mesh->libraries); ok && libraries.size > 0;)
        ok = read_libraries(&loader, mk_unpack(&libraries).data);
    if (ok && loader.entries.count == 0 && mesh->libraries.size > 0 && !loader.lacks_library)
        mk_note(diag, "unknown-material", where,
                "this part is black, because its mesh's MTL file has no materials" MK_CURE
                "export it again, or call set_material");
    ok = ok && (loader.entries.count == 0 || load_submeshes(&loader, mesh));
    mk_array_free(&loader.entries);
    return ok;
}
