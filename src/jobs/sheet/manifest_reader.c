#include "jobs/sheet/manifest_reader.h"

#include "jobs/sheet/folder_files.h"
#include "jobs/sheet/manifest.h"

#include <dirent.h>

bool mk_manifest_open(MkManifestReader *reader, const char *folder, MkShard shard, MkDiag *diag) {
    *reader = (MkManifestReader){.path = mk_path_join(folder, mk_manifest_name(shard).text)};
    const bool ok = mk_stream_open(&reader->stream, reader->path.text, MK_SOURCE_MANIFEST, diag);
    reader->lines = mk_json_lines(&reader->stream);
    return ok;
}

bool mk_manifest_next(MkManifestReader *reader, MkDiag *diag) {
    return mk_json_lines_next(&reader->lines, &reader->row, diag);
}

void mk_manifest_close(MkManifestReader *reader) {
    mk_json_lines_free(&reader->lines);
    mk_stream_close(&reader->stream);
}

/* A damaged manifest is left for whoever needs its rows to report. */
static MkIdentity identity_of(const char *folder, MkShard shard) {
    MkDiag quiet = {0};
    MkManifestReader reader;
    const bool ok =
        mk_manifest_open(&reader, folder, shard, &quiet) && mk_manifest_next(&reader, &quiet);
    const MkIdentity identity = mk_row_identity(ok ? reader.row.json : NULL);
    mk_manifest_close(&reader);
    return identity;
}

static int compare_entries(const void *first, const void *second) {
    const MkShard a = ((const MkManifestEntry *)first)->shard;
    const MkShard b = ((const MkManifestEntry *)second)->shard;
    return a.count != b.count ? a.count - b.count : a.number - b.number;
}

bool mk_list_manifests(const char *folder, MkManifestEntries *entries, MkDiag *diag) {
    DIR *listing = opendir(folder);
    if (!listing)
        return true;
    MkShard shard;
    for (const struct dirent *file; (file = readdir(listing));)
        if (mk_parse_manifest_name(file->d_name, &shard) &&
            mk_path_is_file(mk_path_join(folder, file->d_name).text))
            mk_array_push(entries, (MkManifestEntry){shard, identity_of(folder, shard)});
    closedir(listing);
    if (entries->count > 0)
        qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    return mk_array_check(entries, diag);
}
