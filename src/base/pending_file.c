#include "base/pending_file.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static MkPath descriptor_path(int file) {
    return mk_path("/proc/self/fd/%d", file);
}

static bool open_unnamed(MkPendingFile *pending, const char *folder) {
    static bool has_proc; /* such a file can be given a name only through /proc */
    pending->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (pending->file < 0)
        return false;
    has_proc = has_proc || access(descriptor_path(pending->file).text, F_OK) == 0;
    if (!has_proc)
        close(pending->file);
    return pending->is_open = has_proc;
}

static bool link_as(MkPendingFile *pending, const char *path) {
    return linkat(AT_FDCWD, descriptor_path(pending->file).text, AT_FDCWD, path,
                  AT_SYMLINK_FOLLOW) == 0;
}

static bool create_as(MkPendingFile *pending, const char *path) {
    for (;;) {
        pending->file = open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
        pending->is_open = pending->file >= 0;
        if (!pending->is_open)
            return false;
        mk_draft_lock(pending->file);
        /* Until it was locked, another run could take it for abandoned and delete it. */
        if (access(path, F_OK) == 0 || errno != ENOENT)
            return true;
        close(pending->file);
    }
}

/* Calls `make` with new draft names until it finds one free. A process in another container may
 * have the same process ID, and so try the same names. */
static bool make_draft(MkPendingFile *pending, const char *folder,
                       bool (*make)(MkPendingFile *pending, const char *path)) {
    while ((pending->draft = mk_draft_reserve(folder))) {
        if (make(pending, mk_draft_path(pending->draft)))
            return true;
        const int error = errno;
        mk_draft_release(pending->draft);
        pending->draft = NULL;
        errno = error;
        if (error != EEXIST)
            break;
    }
    return false;
}

bool mk_pending_file_open(MkPendingFile *pending, const char *destination) {
    const MkPath folder = mk_path_folder(destination);
    *pending = (MkPendingFile){0};
    mk_drafts_remove_abandoned(folder.text);
    return open_unnamed(pending, folder.text) || make_draft(pending, folder.text, create_as);
}

/* Closing any descriptor of a file flushes it. The original stays open, because it holds the lock
 * and may be the only way to reach the file. */
bool mk_pending_file_flush(const MkPendingFile *pending) {
    const int copy = fcntl(pending->file, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 && close(copy) == 0;
}

bool mk_pending_file_publish(MkPendingFile *pending, const char *destination) {
    if (!pending->draft) {
        /* A link makes a new file in one step, but only a rename can replace one. */
        if (link_as(pending, destination))
            return true;
        mk_draft_lock(pending->file);
        if (!make_draft(pending, mk_path_folder(destination).text, link_as))
            return false;
    }
    if (rename(mk_draft_path(pending->draft), destination) != 0)
        return false;
    mk_draft_release(pending->draft);
    pending->draft = NULL;
    return true;
}

void mk_pending_file_discard(MkPendingFile *pending) {
    if (pending->is_open)
        close(pending->file);
    if (pending->draft)
        unlink(mk_draft_path(pending->draft));
    mk_draft_release(pending->draft);
    *pending = (MkPendingFile){0};
}
