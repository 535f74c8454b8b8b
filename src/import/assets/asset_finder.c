#include "import/assets/asset_finder.h"

#include "base/hash.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *const mk_asset_subfolders[] = {"Assets", "Assets/obj", "obj", NULL};

bool mk_asset_finder_init(MkAssetFinder *finder, MkAssetCache *cache, MkStrings mesh_paths,
                          const char *script, MkDiag *diag) {
    *finder = (MkAssetFinder){
        .cache = cache, .is_example = script[0] == '@', .roots = mesh_paths, .folders = mesh_paths};
    if (!mk_source_is_on_disk(script))
        return true;
    const char *script_folder = mk_arena_copy(&finder->arena, mk_path_folder(script).text, diag);
    if (!script_folder || !mk_strings_add(&finder->roots, script_folder, &finder->arena, diag))
        return false;
    finder->folders = finder->roots;
    for (const char *const *name = mk_asset_subfolders; *name; name++) {
        const MkPath path = mk_path_join(script_folder, *name);
        if (!mk_path_is_folder(path.text))
            continue;
        const char *folder = mk_arena_copy(&finder->arena, path.text, diag);
        if (!folder || !mk_strings_add(&finder->folders, folder, &finder->arena, diag))
            return false;
    }
    return true;
}

void mk_asset_finder_free(MkAssetFinder *finder) {
    mk_arena_free(&finder->arena);
}

/* The names in a folder, so that each can be found in any letter case. */
typedef struct Listing {
    struct dirent **entries;
    size_t count;
    MkHashIndex by_lower_case;
} Listing;

static void release_listing(void *content) {
    Listing *listing = content;
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    mk_hash_index_free(&listing->by_lower_case);
    free(listing);
}

static uint64_t lower_case_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = mk_hash_mix(hash ^ (uint64_t)tolower((unsigned char)*name));
    return hash;
}

/* A folder that cannot be read has an empty listing. */
static const Listing *find_listing(const MkAssetFinder *finder, const char *folder, MkDiag *diag) {
    const uint64_t key = mk_asset_key(folder, "listing");
    Listing *listing = mk_asset_cache_find(finder->cache, key);
    if (listing)
        return listing;
    listing = mk_asset_cache_add(
        finder->cache, key, (MkAsset){mk_alloc(1, sizeof *listing, diag), release_listing, NULL},
        diag);
    if (!listing)
        return NULL;
    const int count = scandir(folder, &listing->entries, NULL, versionsort);
    listing->by_lower_case.failed = count < 0 && errno == ENOMEM;
    listing->count = count > 0 ? (size_t)count : 0;
    for (size_t i = 0; i < listing->count; i++)
        mk_hash_index_add(&listing->by_lower_case, lower_case_hash(listing->entries[i]->d_name), i);
    return mk_array_check(&listing->by_lower_case, diag) ? listing : NULL;
}

static bool may_list(const MkAssetFinder *finder, const char *folder) {
    const uint64_t key = mk_asset_key(folder, "");
    for (size_t i = 0; i < finder->roots.count; i++)
        if (mk_asset_key(finder->roots.items[i], "") == key)
            return true;
    return mk_path_is_inside(folder, finder->roots);
}

static MkSearchResult check_file(const MkAssetFinder *finder, const MkPath *path) {
    if (!mk_path_is_file(path->text))
        return MK_FILE_MISSING;
    return mk_path_is_inside(path->text, finder->roots) ? MK_FILE_FOUND : MK_FILE_OUTSIDE;
}

/* Follows the name from the folder. Each step takes another letter case only if it must. */
static MkSearchResult find_in_folder(const MkAssetFinder *finder, const char *folder,
                                     const char *name, MkPath *path, MkDiag *diag) {
    *path = mk_path_join(folder, name);
    if (name[0] == '/' || mk_path_is_file(path->text))
        return check_file(finder, path);
    MkPath steps = mk_path("%s", name);
    *path = mk_path("%s", folder);
    for (char *rest = steps.text, *step; (step = strsep(&rest, "/"));) {
        const char *real_name = step;
        if (*step == '\0' || strcmp(step, ".") == 0)
            continue;
        if (access(mk_path_join(path->text, step).text, F_OK) != 0) {
            if (!may_list(finder, path->text))
                return MK_FILE_MISSING;
            const Listing *listing = find_listing(finder, path->text, diag);
            size_t position = 0;
            if (!listing)
                return MK_SEARCH_FAILED;
            if (!mk_hash_index_find(&listing->by_lower_case, lower_case_hash(step), &position))
                return MK_FILE_MISSING;
            real_name = listing->entries[position]->d_name;
        }
        *path = mk_path_join(path->text, real_name);
    }
    return check_file(finder, path);
}

/* Returns the name without its first folder, or NULL if it has none. */
static const char *without_first_folder(const char *name) {
    const char *slash = strchr(name, '/');
    return slash ? slash + strspn(slash, "/") : NULL;
}

static MkSearchResult find_in_folders(const MkAssetFinder *finder, MkStrings folders,
                                      const char *name, bool may_shorten, MkPath *path,
                                      MkDiag *diag) {
    MkSearchResult best = MK_FILE_MISSING;
    for (; name && best < MK_FILE_FOUND; name = may_shorten ? without_first_folder(name) : NULL) {
        for (size_t i = 0; i < folders.count && best < MK_FILE_FOUND; i++) {
            const MkSearchResult result =
                find_in_folder(finder, folders.items[i], name, path, diag);
            best = result > best ? result : best;
        }
    }
    return best;
}

MkSearchResult mk_asset_find_file(const MkAssetFinder *finder, const char *name, MkStrings near,
                                  MkPath *path, MkDiag *diag) {
    MkPath portable = mk_path("%s", name);
    for (char *slash = portable.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const bool has_drive = isalpha((unsigned char)name[0]) && name[1] == ':';
    const MkSearchResult nearby = find_in_folders(finder, near, portable.text, true, path, diag);
    if (nearby >= MK_FILE_FOUND)
        return nearby;
    const MkSearchResult elsewhere = find_in_folders(finder, finder->folders, portable.text,
                                                     has_drive || near.count > 0, path, diag);
    return elsewhere > nearby ? elsewhere : nearby;
}

bool mk_asset_fail_outside(const char *noun, const char *name, MkWhere where, MkDiag *diag) {
    return mk_fail(diag, "outside-folders", where,
                   "the %s '%s' lies outside the script's folder" MK_CURE
                   "copy it there, or name its real folder with --mesh-path",
                   noun, name);
}

const MkEmbedded *mk_asset_find_built_in(const MkAssetFinder *finder, const char *name) {
    return finder->is_example ? mk_embedded_find("Assets", name) : NULL;
}
