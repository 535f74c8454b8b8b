#include "jobs/sheet/folder.h"

#include "base/output.h"
#include "base/text_reader.h"
#include "jobs/sheet/manifest.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The marker file holds the fingerprint, followed by REUSED if the folder already had frames when
 * the marker was written. */
#define MARKER_NAME ".manikin-frames"
#define REUSED " reused"

static bool has_frames(const char *path) {
    DIR *folder = opendir(path);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));)
        found = strspn(entry->d_name, "0123456789") >= 6 &&
                mk_path_has_extension(entry->d_name, ".png");
    if (folder)
        closedir(folder);
    return found;
}

/* Returns whether the marker has this fingerprint. If so, and the folder was reused, sets
 * `valid_from` to the time when the marker was written. */
static bool read_marker(MkFolder *folder, const char *marker, const char *fingerprint) {
    MkBuffer text = {0};
    struct stat status;
    const bool matches = stat(marker, &status) == 0 &&
                         mk_text_read(marker, MK_SOURCE_MANIFEST, &text, &(MkDiag){0}) &&
                         strncmp(mk_buffer_text(&text), fingerprint, strlen(fingerprint)) == 0;
    if (matches && strstr(text.data, REUSED))
        folder->valid_from = status.st_mtim;
    mk_buffer_free(&text);
    return matches;
}

bool mk_folder_prepare(MkFolder *folder, const MkFolderSettings *settings, const MkPlan *plan,
                       MkDiag *diag) {
    *folder = (MkFolder){.path = settings->frames};
    const MkPath marker = mk_path_join(folder->path, MARKER_NAME);
    /* Look for frames before reading the marker. A shard that runs at the same time writes the
     * marker before its first frame, so its frames are never taken for another plan's. */
    const bool reused = has_frames(folder->path);
    if (read_marker(folder, marker.text, plan->fingerprint.text))
        return true;
    if (reused && settings->resume)
        return mk_fail(
            diag, "other-frames", MK_IN_FILE(folder->path),
            "the frames here were made from another puppet, other poses or other options" MK_CURE
            "repeat the first command exactly, or leave out --resume to draw them all again");
    MkBuffer text = {0};
    mk_buffer_printf(&text, "%s%s\n", plan->fingerprint.text, reused ? REUSED : "");
    const bool ok = mk_output_write(marker.text, &text, diag);
    mk_buffer_free(&text);
    if (ok && reused) {
        read_marker(folder, marker.text, plan->fingerprint.text);
        /* The old manifest is about to stop describing the frames. */
        unlink(mk_path_join(folder->path, mk_manifest_name((MkShard){0}).text).text);
    }
    return ok;
}

static bool is_left_over(const char *name, const MkPlan *plan) {
    const size_t index = strtoul(name, NULL, 10);
    for (MkPass pass = 0; pass < MK_PASS_COUNT; pass++)
        if ((index >= plan->cell_count || !(plan->passes >> pass & 1)) &&
            strcmp(name, mk_frame_name(index, pass).text) == 0)
            return true;
    return false;
}

void mk_folder_note_leftovers(const MkFolder *folder, const MkPlan *plan, MkDiag *diag) {
    DIR *listing = folder->valid_from.tv_sec != 0 ? opendir(folder->path) : NULL;
    if (!listing)
        return;
    size_t count = 0;
    MkPhrase first = {""};
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (is_left_over(entry->d_name, plan) &&
            (count++ == 0 || strcmp(entry->d_name, first.text) < 0))
            first = mk_phrase("%s", entry->d_name);
    closedir(listing);
    if (count > 0)
        mk_note(diag, "stale-frames", MK_IN_FILE(mk_path_join(folder->path, first.text).text),
                "this file and %zu more are an earlier run's" MK_CURE
                "go by the manifest, or draw into an empty folder",
                count - 1);
}

bool mk_folder_has(const MkFolder *folder, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return false;
    const struct timespec made = status.st_mtim;
    return made.tv_sec != folder->valid_from.tv_sec ? made.tv_sec > folder->valid_from.tv_sec
                                                    : made.tv_nsec >= folder->valid_from.tv_nsec;
}
