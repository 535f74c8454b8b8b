#include "base/output.h"

#include "base/ledger.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Staged {
    char *path;       /* absolute with links followed, or "-" */
    char *draft;      /* NULL for a stream, which cannot be replaced by renaming */
    MkBuffer content; /* a stream's, held back until the commit */
} Staged;

bool mk_write_all(int file, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(file, next, size));
        if (written < 0)
            return false;
        next += written;
        size -= (size_t)written;
    }
    return true;
}

static bool fail_to_write(const char *path, MkDiag *diag) {
    const int error = errno;
    const char *cure = error == ENOSPC || error == EDQUOT || error == EFBIG
                           ? "free some space, or write elsewhere"
                       : error == EPIPE ? "the program that reads the output ended early"
                                        : "choose a place that you are allowed to write to";
    return mk_fail_machine(diag, "cannot-write",
                           MK_IN_FILE(strcmp(path, "-") == 0 ? "stdout" : path),
                           "cannot write: %s" MK_CURE "%s", strerror(error), cure);
}

static bool make_folders(MkPath folder) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder.text, 0777); /* if this fails for a reason that matters, so does the last */
        *slash = '/';
    }
    return mkdir(folder.text, 0777) == 0 || errno == EEXIST;
}

/* The real place of a file that need not exist yet. */
static bool locate(const char *path, MkPath *real) {
    if (realpath(path, real->text))
        return true;
    const MkPath folder = mk_path_folder(path);
    if (!realpath(folder.text, real->text) &&
        !(make_folders(folder) && realpath(folder.text, real->text)))
        return false;
    *real = mk_path_join(real->text, mk_path_name(path));
    return true;
}

static bool fill(int file, const MkBuffer *content, const struct stat *earlier) {
    if (earlier)
        fchmod(file, earlier->st_mode & 0777); /* a courtesy that some file systems decline */
    return mk_write_all(file, content->data, content->size);
}

static bool close_after(int file, bool ok) {
    const int error = errno;
    const bool closed = close(file) == 0;
    if (!ok)
        errno = error;
    return ok && closed;
}

/* Where it can, the draft gets its name only once it is whole, so that a kill leaves no fragment.
 */
static bool write_draft(const char *draft, const MkBuffer *content, const struct stat *earlier) {
    unlink(draft);
    int file = open(mk_path_folder(draft).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file >= 0) {
        if (!fill(file, content, earlier))
            return close_after(file, false);
        const MkPath handle = mk_path("/proc/self/fd/%d", file);
        if (linkat(AT_FDCWD, handle.text, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0)
            return close_after(file, true);
        close(file);
    }
    file = open(draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    return file >= 0 && close_after(file, fill(file, content, earlier));
}

static bool write_stream(const Staged *staged) {
    const int file = strcmp(staged->path, "-") == 0 ? dup(STDOUT_FILENO)
                                                    : open(staged->path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && close_after(file, fill(file, &staged->content, NULL));
}

static Staged *claim(MkOutputs *outputs, const char *path, const char *real, MkDiag *diag) {
    const size_t count = MK_LENGTH(outputs->staged, Staged);
    for (size_t i = 0; i < count && strcmp(real, "/dev/null") != 0; i++) {
        if (strcmp(MK_ITEMS(outputs->staged, Staged)[i].path, real) == 0) {
            mk_fail(diag, "output-twice", MK_IN_FILE(path),
                    "two outputs would go to the same place" MK_CURE "give each a name of its own");
            return NULL;
        }
    }
    const Staged staged = {.path = strdup(real)};
    if (staged.path && mk_buffer_add(&outputs->staged, &staged, sizeof staged))
        return &MK_ITEMS(outputs->staged, Staged)[count];
    free(staged.path);
    mk_fail_memory(diag);
    return NULL;
}

static bool add_stream(MkOutputs *outputs, const char *path, const MkBuffer *content,
                       MkDiag *diag) {
    Staged *staged = claim(outputs, path, path, diag);
    return staged &&
           (mk_buffer_add(&staged->content, content->data, content->size) || mk_fail_memory(diag));
}

static bool add_file(MkOutputs *outputs, const char *path, const MkBuffer *content,
                     const struct stat *earlier, MkDiag *diag) {
    MkPath real;
    if (!locate(path, &real) || (earlier && access(path, W_OK) != 0))
        return fail_to_write(path, diag);
    Staged *staged = claim(outputs, path, real.text, diag);
    if (!staged)
        return false;
    /* The host's name keeps apart the processes of several machines that share the folder. */
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    staged->draft = strdup(mk_path("%s/.manikin-%s-%d-%zu", mk_path_folder(real.text).text, host,
                                   (int)getpid(), MK_LENGTH(outputs->staged, Staged))
                               .text);
    if (!staged->draft)
        return mk_fail_memory(diag);
    return write_draft(staged->draft, content, earlier) || fail_to_write(path, diag);
}

bool mk_outputs_add(MkOutputs *outputs, const char *path, const MkBuffer *content, MkDiag *diag) {
    if (!mk_buffer_check(content, diag) || !mk_diag_may_go_on(diag))
        return false;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return add_stream(outputs, "-", content, diag);

    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0;
    if (!*mk_path_name(path) || (exists && S_ISDIR(earlier.st_mode)))
        return mk_fail(diag, "output-is-folder", MK_IN_FILE(path),
                       "this is a folder" MK_CURE "name a file");
    if (exists && mk_ledger_holds(diag->ledger, &earlier))
        return mk_fail(diag, "output-is-input", MK_IN_FILE(path),
                       "this output is also an input" MK_CURE "write to another name");
    if (exists && !S_ISREG(earlier.st_mode))
        return add_stream(outputs, path, content, diag);
    return add_file(outputs, path, content, exists ? &earlier : NULL, diag);
}

bool mk_outputs_finish(MkOutputs *outputs, bool commit, MkDiag *diag) {
    Staged *staged = MK_ITEMS(outputs->staged, Staged);
    const size_t count = MK_LENGTH(outputs->staged, Staged);
    bool ok = commit && mk_diag_may_go_on(diag);

    /* Streams go first, being the ones that may still fail. */
    for (size_t i = 0; ok && i < count; i++)
        ok = staged[i].draft || write_stream(&staged[i]) || fail_to_write(staged[i].path, diag);
    for (size_t i = 0; i < count; i++) {
        if (staged[i].draft && ok)
            ok =
                rename(staged[i].draft, staged[i].path) == 0 || fail_to_write(staged[i].path, diag);
        if (staged[i].draft && !ok)
            unlink(staged[i].draft);
        free(staged[i].path);
        free(staged[i].draft);
        mk_buffer_free(&staged[i].content);
    }
    mk_buffer_free(&outputs->staged);
    return ok;
}

bool mk_output_write(const char *path, const MkBuffer *content, MkDiag *diag) {
    MkOutputs outputs = {0};
    return mk_outputs_finish(&outputs, mk_outputs_add(&outputs, path, content, diag), diag);
}
