#include "jobs/sheet/assemble.h"

#include "base/output.h"
#include "documents/json/json_lines.h"
#include "image/png.h"
#include "jobs/sheet/manifest.h"

#include <dirent.h>
#include <string.h>

/* A manifest that is being read. It must not be moved, because its members point to each other. */
typedef struct Manifest {
    MkPath path;
    MkStream stream;
    MkJsonLines lines;
    MkValue row; /* the current row; absent at the end of the file */
} Manifest;

/* Every row of a manifest must agree on these. */
typedef struct Expected {
    MkPhrase fingerprint;
    size_t cells;
} Expected;

static bool open_manifest(Manifest *manifest, const char *folder, MkShard shard, MkDiag *diag) {
    *manifest = (Manifest){.path = mk_path_join(folder, mk_manifest_name(shard).text)};
    const bool ok =
        mk_stream_open(&manifest->stream, manifest->path.text, MK_SOURCE_MANIFEST, diag);
    manifest->lines = mk_json_lines(&manifest->stream);
    return ok;
}

static void close_manifest(Manifest *manifest) {
    mk_json_lines_free(&manifest->lines);
    mk_stream_close(&manifest->stream);
}

/* Reads the next row, which must be that of cell `index`. The row of cell 0 sets `expected`. */
static bool read_row(Manifest *manifest, size_t index, Expected *expected, MkDiag *diag) {
    if (!mk_json_lines_next(&manifest->lines, &manifest->row, diag))
        return false;
    const json_t *sheet = json_object_get(manifest->row.json, "sheet");
    if (mk_row_count(sheet, "version") > 1)
        return mk_value_fail(&manifest->row, "later-version",
                             "a later version of Manikin wrote this" MK_CURE "upgrade Manikin");
    if (index == 0)
        *expected = (Expected){mk_phrase("%s", mk_row_text(sheet, "fingerprint")),
                               mk_row_count(sheet, "cells")};
    if (!sheet || expected->cells == 0 || mk_row_count(manifest->row.json, "index") != index)
        return mk_value_fail(&manifest->row, "bad-manifest",
                             "the row of cell %zu is missing" MK_CURE
                             "repeat the command that wrote this, with --resume",
                             index);
    if (strcmp(mk_row_text(sheet, "fingerprint"), expected->fingerprint.text) != 0)
        return mk_value_fail(&manifest->row, "other-frames",
                             "this was made from other inputs than cell 0" MK_CURE
                             "run every shard with the same puppet, poses and options");
    return true;
}

/* Finds the number of shards from the names of their manifests. It is 0 if the folder has none. */
static bool count_shards(const char *path, int *count, MkDiag *diag) {
    DIR *folder = opendir(path);
    bool ok = true;
    *count = 0;
    for (const struct dirent *entry; ok && folder && (entry = readdir(folder));) {
        const char *of = strstr(entry->d_name, "-of-");
        const long total = of && strncmp(entry->d_name, "manifest.", 9) == 0 &&
                                   mk_path_has_extension(entry->d_name, ".jsonl")
                               ? strtol(of + 4, NULL, 10)
                               : 0;
        if (total <= 0 || total > MK_MAX_SHARDS)
            continue;
        if (*count > 0 && total != *count)
            ok = mk_fail(diag, "bad-manifest", MK_IN_FILE(path),
                         "there are manifests of %d shards and of %ld" MK_CURE
                         "delete those of the earlier run",
                         *count, total);
        *count = (int)total;
    }
    if (folder)
        closedir(folder);
    return ok;
}

static bool open_shards(Manifest *shards, int count, int *opened, const char *folder,
                        MkDiag *diag) {
    while (*opened < count) {
        const MkShard shard = {*opened + 1, count};
        if (!mk_path_is_file(mk_path_join(folder, mk_manifest_name(shard).text).text))
            return mk_fail(diag, "missing-shard", MK_IN_FILE(folder),
                           "shard %d/%d has not finished: there is no %s" MK_CURE
                           "run it, with --resume",
                           shard.number, count, mk_manifest_name(shard).text);
        if (!open_manifest(&shards[(*opened)++], folder, shard, diag))
            return false;
    }
    return true;
}

static bool check_frames(const Manifest *manifest, const char *folder, size_t index) {
    for (MkPass pass = 0; pass < MK_PASS_COUNT; pass++) {
        const MkPhrase name = mk_frame_name(index, pass);
        const bool listed =
            pass == MK_PASS_COLOR ||
            json_object_get(json_object_get(manifest->row.json, "passes"), mk_pass_names[pass]);
        if (listed && !mk_path_is_file(mk_path_join(folder, name.text).text))
            return mk_value_fail(&manifest->row, "missing-frame",
                                 "%s is missing" MK_CURE
                                 "repeat the command that wrote this, with --resume",
                                 name.text);
    }
    return true;
}

static bool merge_manifests(Manifest *shards, size_t count, const char *folder, MkDiag *diag) {
    MkOutputs merged = {0};
    MkBuffer line = {0};
    Expected expected = {.cells = 1};
    bool ok = mk_outputs_add(
        &merged, mk_path_join(folder, mk_manifest_name((MkShard){0}).text).text, &line, diag);
    for (size_t index = 0; ok && index < expected.cells; index++) {
        Manifest *shard = &shards[index % count];
        ok = read_row(shard, index, &expected, diag) && check_frames(shard, folder, index);
        mk_buffer_truncate(&line, 0);
        mk_buffer_printf(&line, "%s\n", ok ? shard->lines.text : "");
        ok = ok && mk_buffer_check(&line, diag) &&
             mk_outputs_append(&merged, mk_buffer_bytes(&line), diag);
    }
    mk_buffer_free(&line);
    return mk_outputs_finish(&merged, ok, diag);
}

bool mk_assemble_manifest(const char *folder, MkDiag *diag) {
    int count = 0;
    if (!count_shards(folder, &count, diag))
        return false;
    if (count == 0)
        return true;
    int opened = 0;
    Manifest *shards = mk_alloc((size_t)count, sizeof *shards, diag);
    const bool ok = shards && open_shards(shards, count, &opened, folder, diag) &&
                    merge_manifests(shards, (size_t)count, folder, diag);
    for (int i = 0; i < opened; i++)
        close_manifest(&shards[i]);
    free(shards);
    return ok;
}

static MkSize cell_size_of(const json_t *row) {
    const json_t *size = json_object_get(row, "size");
    return (MkSize){
        (int)mk_clamp(json_number_value(json_array_get(size, 0)), 1, MK_MAX_PICTURE_SIDE),
        (int)mk_clamp(json_number_value(json_array_get(size, 1)), 1, MK_MAX_PICTURE_SIDE)};
}

static bool init_canvas(Manifest *manifest, MkCanvas *canvas, const MkLayoutSettings *settings,
                        MkDiag *diag) {
    MkCountArray runs = {0};
    Expected expected = {.cells = 1};
    size_t run = 0;
    bool ok = true;
    for (size_t index = 0; ok && index < expected.cells; index++) {
        ok = read_row(manifest, index, &expected, diag);
        const size_t cell_run = mk_row_count(json_object_get(manifest->row.json, "sheet"), "run");
        if (index == 0 || cell_run != run)
            ok = ok && (mk_array_push(&runs, 1) || mk_fail_memory(diag));
        else
            runs.items[runs.count - 1]++;
        run = cell_run;
    }
    const json_t *sheet = json_object_get(manifest->row.json, "sheet");
    MkColor background = {0};
    mk_color_parse(mk_row_text(sheet, "background"), &background);
    ok = ok && mk_canvas_init(canvas, &runs, cell_size_of(manifest->row.json), background,
                              json_is_true(json_object_get(sheet, "gallery")), settings, diag);
    mk_array_free(&runs);
    return ok;
}

static bool fill_canvas(Manifest *manifest, MkCanvas *canvas, const char *folder, MkDiag *diag) {
    Expected expected = {.cells = 1};
    bool ok = true;
    for (size_t index = 0; ok && index < expected.cells; index++) {
        const MkPath path = mk_path_join(folder, mk_frame_name(index, MK_PASS_COLOR).text);
        MkImage frame = {0};
        ok = read_row(manifest, index, &expected, diag) && mk_png_load(path.text, &frame, diag);
        if (ok && (frame.width != canvas->layout.cell.width ||
                   frame.height != canvas->layout.cell.height))
            ok = mk_fail(diag, "other-frames", MK_IN_FILE(path.text),
                         "this frame has another size than the manifest says" MK_CURE
                         "delete it, and draw it again with --resume");
        if (ok)
            mk_canvas_add(canvas, manifest->row.json, &frame);
        mk_image_free(&frame);
    }
    return ok;
}

bool mk_assemble_sheet(const char *folder, MkCanvas *canvas, const MkLayoutSettings *settings,
                       MkDiag *diag) {
    Manifest manifest;
    bool ok = open_manifest(&manifest, folder, (MkShard){0}, diag) &&
              init_canvas(&manifest, canvas, settings, diag);
    close_manifest(&manifest);
    if (!ok)
        return false;
    ok = open_manifest(&manifest, folder, (MkShard){0}, diag) &&
         fill_canvas(&manifest, canvas, folder, diag);
    close_manifest(&manifest);
    return ok;
}
