#include "jobs/sheet/folder.h"

#include "base/input_files.h"
#include "jobs/sheet/folder_files.h"
#include "jobs/sheet/frame_file.h"
#include "jobs/sheet/manifest.h"
#include "jobs/sheet/manifest_reader.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

/* What the marker says of the frames that are in the folder. */
typedef enum Ownership {
    OWNED,   /* they are this plan's */
    MIXED,   /* release 0.1.0 drew some or all of this plan's over another's */
    UNKNOWN, /* there is no marker, as when shards were gathered without their hidden files */
    FOREIGN, /* they are another plan's */
} Ownership;

/* What a run finds in the folder before it draws. */
typedef struct Survey {
    const MkFolder *folder;
    Ownership ownership;
    MkManifestEntries own_manifests, foreign_manifests;
} Survey;

typedef struct Frame {
    const char *name;
    size_t index;
    MkPass pass;
} Frame;

/* Moves to the next frame of a listing, which may be NULL. Returns false after the last. */
static bool next_frame(DIR *listing, Frame *frame) {
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        frame->name = entry->d_name;
        if (mk_parse_frame_name(frame->name, &frame->index, &frame->pass))
            return true;
    }
    return false;
}

static void close_listing(DIR *listing) {
    if (listing)
        closedir(listing);
}

static bool is_planned(const MkPlan *plan, Frame frame) {
    return frame.index < plan->cell_count && plan->passes >> frame.pass & 1;
}

static bool has_frames(const char *path) {
    DIR *listing = opendir(path);
    const bool found = next_frame(listing, &(Frame){0});
    close_listing(listing);
    return found;
}

static Ownership ownership_of(const MkFolder *folder) {
    const MkMarker *marker = &folder->marker;
    if (!*marker->identity.fingerprint)
        return UNKNOWN;
    if (!mk_identities_agree(&marker->identity, &folder->plan->identity))
        return FOREIGN;
    return marker->is_mixed ? MIXED : OWNED;
}

static bool is_own_manifest(const Survey *survey, const MkManifestEntry *manifest) {
    const MkPlan *plan = survey->folder->plan;
    /* A shard that has no cells writes no rows. */
    if (!*manifest->identity.fingerprint)
        return (size_t)manifest->shard.number > plan->cell_count;
    /* The marker may have told two plans apart by the digest, which this manifest lacks. */
    return mk_identities_agree(&manifest->identity, &plan->identity) &&
           (*manifest->identity.digest || survey->ownership != FOREIGN);
}

static bool sort_manifests(Survey *survey, MkDiag *diag) {
    MkManifestEntries all = {0};
    const bool ok = mk_list_manifests(survey->folder->path, &all, diag);
    for (size_t i = 0; i < all.count; i++) {
        const MkManifestEntry *manifest = &all.items[i];
        if (is_own_manifest(survey, manifest))
            mk_array_push(&survey->own_manifests, *manifest);
        /* A damaged manifest is no sign of another plan in a folder that this one owns. */
        else if (*manifest->identity.fingerprint || survey->ownership != OWNED)
            mk_array_push(&survey->foreign_manifests, *manifest);
    }
    mk_array_free(&all);
    return ok && mk_array_check(&survey->own_manifests, diag) &&
           mk_array_check(&survey->foreign_manifests, diag);
}

static bool shard_has_cell(MkShard shard, size_t index) {
    return shard.count == 0 || index % (size_t)shard.count == (size_t)shard.number - 1;
}

static bool any_lists_cell(const MkManifestEntries *manifests, size_t index) {
    for (size_t i = 0; i < manifests->count; i++)
        if (shard_has_cell(manifests->items[i].shard, index))
            return true;
    return false;
}

/* A manifest appears only after its frames, so it is evidence of whose they are. Another plan's
 * manifest in a folder that this plan owns must have been copied in, along with its frames. */
static bool is_stale(const Survey *survey, Frame frame) {
    return is_planned(survey->folder->plan, frame) &&
           (survey->ownership == OWNED ? any_lists_cell(&survey->foreign_manifests, frame.index)
                                       : !any_lists_cell(&survey->own_manifests, frame.index));
}

typedef bool FileAction(const char *path, MkDiag *diag);

/* The manifests come last, so that a run which is killed midway leaves the evidence in place. */
static bool for_each_stale_file(const Survey *survey, FileAction *act, MkDiag *diag) {
    const char *folder = survey->folder->path;
    DIR *listing = opendir(folder);
    bool ok = true;
    for (Frame frame; ok && next_frame(listing, &frame);)
        ok = !is_stale(survey, frame) || act(mk_path_join(folder, frame.name).text, diag);
    close_listing(listing);
    for (size_t i = 0; ok && i < survey->foreign_manifests.count; i++) {
        const MkPhrase name = mk_manifest_name(survey->foreign_manifests.items[i].shard);
        ok = act(mk_path_join(folder, name.text).text, diag);
    }
    return ok;
}

static bool fail_to_remove(const char *path, MkDiag *diag) {
    return mk_fail_machine(diag, "cannot-write", MK_IN_FILE(path),
                           "cannot write over this file of an earlier run: %s" MK_CURE
                           "remove it, or draw into another folder",
                           strerror(errno));
}

static bool check_removable(const char *path, MkDiag *diag) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (S_ISDIR(status.st_mode))
        return mk_fail(diag, "output-is-folder", MK_IN_FILE(path),
                       "this is a folder" MK_CURE "move it, or draw into another folder");
    if (mk_input_files_contain(diag->inputs, &status))
        return mk_fail(diag, "output-is-input", MK_IN_FILE(path),
                       "this file would be replaced, but is also an input" MK_CURE
                       "draw into another folder");
    return access(path, W_OK) == 0 || fail_to_remove(path, diag);
}

static bool remove_file(const char *path, MkDiag *diag) {
    return unlink(path) == 0 || errno == ENOENT || fail_to_remove(path, diag);
}

static bool check_may_draw(const Survey *survey, bool resumes, MkDiag *diag) {
    const MkFolder *folder = survey->folder;
    if (survey->ownership != OWNED && mk_marker_is_shared(&folder->marker))
        return mk_fail(diag, "folder-in-use", MK_IN_FILE(folder->path),
                       "another run is using this folder, with another puppet, other poses or "
                       "other options" MK_CURE "wait until it ends, or draw into another folder");
    const bool is_foreign = survey->ownership == FOREIGN ||
                            (survey->ownership == UNKNOWN && survey->own_manifests.count == 0);
    if (resumes && is_foreign && has_frames(folder->path))
        return mk_fail(
            diag, "other-frames", MK_IN_FILE(folder->path),
            "the frames here were made from another puppet, other poses or other options" MK_CURE
            "repeat the first command exactly, or leave out --resume to draw them all again");
    return true;
}

static bool remove_stale_files(const Survey *survey, MkDiag *diag) {
    return (survey->ownership == OWNED && survey->foreign_manifests.count == 0) ||
           (for_each_stale_file(survey, check_removable, diag) &&
            for_each_stale_file(survey, remove_file, diag));
}

/* Removes the shard's frames that something has written over since this manifest was, so that they
 * are drawn again. A damaged manifest serves as far as it can be read. */
static bool remove_replaced_frames(const MkFolder *folder, MkShard listed, MkShard shard,
                                   MkDiag *diag) {
    if (listed.count == shard.count && listed.number != shard.number)
        return true;
    MkDiag quiet = {0};
    MkManifestReader manifest;
    bool ok = true;
    const bool is_open = mk_manifest_open(&manifest, folder->path, listed, &quiet);
    while (ok && is_open && mk_manifest_next(&manifest, &quiet) && manifest.row.json) {
        const size_t index = mk_row_integer(manifest.row.json, "index");
        for (MkPass pass = 0; ok && shard_has_cell(shard, index) && pass < MK_PASS_COUNT; pass++) {
            const MkPath path = mk_path_join(folder->path, mk_frame_name(index, pass).text);
            ok = !mk_frame_file_is_replaced(path.text, manifest.row.json, pass) ||
                 (check_removable(path.text, diag) && remove_file(path.text, diag));
        }
    }
    mk_manifest_close(&manifest);
    return ok;
}

bool mk_folder_claim(MkFolder *folder, const MkFolderSettings *settings, const MkPlan *plan,
                     MkDiag *diag) {
    *folder = (MkFolder){.path = settings->frames, .plan = plan};
    if (!mk_folder_lock_take(&folder->lock, folder->path, MK_LOCK_SHARED, diag) ||
        !mk_marker_open(&folder->marker, folder->path, diag))
        return false;
    Survey survey = {.folder = folder, .ownership = ownership_of(folder)};
    bool ok = sort_manifests(&survey, diag) && check_may_draw(&survey, settings->resume, diag) &&
              remove_stale_files(&survey, diag);
    if (ok && survey.ownership != OWNED)
        ok = mk_marker_write(&folder->marker, &plan->identity, diag);
    /* A marker of release 0.1.0 gains the digest if it can, but serves without. */
    else if (ok && !*folder->marker.identity.digest)
        mk_marker_write(&folder->marker, &plan->identity, &(MkDiag){0});
    if (ok)
        mk_marker_share(&folder->marker);
    for (size_t i = 0; ok && settings->resume && i < survey.own_manifests.count; i++)
        ok = remove_replaced_frames(folder, survey.own_manifests.items[i].shard, settings->shard,
                                    diag);
    mk_array_free(&survey.own_manifests);
    mk_array_free(&survey.foreign_manifests);
    return ok;
}

static void note_leftovers(const MkFolder *folder, MkDiag *diag) {
    DIR *listing = opendir(folder->path);
    size_t count = 0;
    MkPhrase first = {""};
    for (Frame frame; next_frame(listing, &frame);)
        if (!is_planned(folder->plan, frame) &&
            (count++ == 0 || strcmp(frame.name, first.text) < 0))
            first = mk_phrase("%s", frame.name);
    close_listing(listing);
    if (count > 0)
        mk_note(diag, "stale-frames", MK_IN_FILE(mk_path_join(folder->path, first.text).text),
                "this file %s an earlier run's" MK_CURE
                "go by the manifest, or draw into an empty folder",
                count == 1 ? "is" : mk_phrase("and %zu more are", count - 1).text);
}

bool mk_folder_check(const MkFolder *folder, MkDiag *diag) {
    if (!mk_marker_is_unchanged(&folder->marker))
        return mk_fail(diag, "folder-in-use", MK_IN_FILE(folder->path),
                       "another run has taken this folder, so its frames may be mixed" MK_CURE
                       "draw each run again, into an empty folder of its own");
    note_leftovers(folder, diag);
    return true;
}

void mk_folder_release(MkFolder *folder) {
    mk_marker_close(&folder->marker);
    mk_folder_lock_release(&folder->lock);
}
