#include "base/pending_file.h"

#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static MkPath descriptor_path(int file) {
    return mk_path("/proc/self/fd/%d", file);
}

static bool link_as(const MkPendingFile *pending, const char *name) {
    return linkat(AT_FDCWD, descriptor_path(pending->file).text, AT_FDCWD, name,
                  AT_SYMLINK_FOLLOW) == 0;
}

bool mk_pending_file_open(MkPendingFile *pending, const char *destination, size_t number) {
    /* The host's name keeps apart the processes of several machines that share the folder. */
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const MkPath folder = mk_path_folder(destination);
    *pending = (MkPendingFile){
        .file = -1,
        .name = strdup(
            mk_path("%s/.manikin-%s-%d-%zu", folder.text, host, (int)getpid(), number).text)};
    if (!pending->name)
        return false;
    pending->file = open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (pending->file >= 0 && access(descriptor_path(pending->file).text, F_OK) == 0)
        return true;
    if (pending->file >= 0)
        close(pending->file);
    unlink(pending->name); /* a killed run with the same process ID may have left one */
    pending->file = open(pending->name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    pending->named = pending->file >= 0;
    return pending->named;
}

bool mk_pending_file_close(MkPendingFile *pending) {
    if (pending->file < 0)
        return true;
    if (!pending->named) {
        unlink(pending->name);
        pending->named = link_as(pending, pending->name);
        if (!pending->named)
            return false;
    }
    const int file = pending->file;
    pending->file = -1;
    return close(file) == 0;
}

bool mk_pending_file_publish(MkPendingFile *pending, const char *destination) {
    /* A link makes a new file in one step, but only a rename can replace one. */
    if (!pending->named && link_as(pending, destination))
        return true;
    if (!mk_pending_file_close(pending) || rename(pending->name, destination) != 0)
        return false;
    pending->named = false;
    return true;
}

void mk_pending_file_discard(MkPendingFile *pending) {
    if (pending->file >= 0)
        close(pending->file);
    if (pending->named)
        unlink(pending->name);
    free(pending->name);
    *pending = (MkPendingFile){.file = -1};
}
