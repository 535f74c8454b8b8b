#include "base/output.h"

#include "base/input_files.h"
#include "base/path.h"
#include "base/pending_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Once a batch has this many files, each further one is closed when the next is opened, to save
 * file descriptors. */
enum { MAX_OPEN_FILES = 16 };

typedef struct MkStagedOutput {
    char *path;            /* absolute with links followed, or "-" */
    bool is_stream;        /* stdout, a pipe or a device, which cannot be replaced atomically */
    MkPendingFile pending; /* used for a regular file */
    MkBuffer content;      /* used for a stream, and held back until the commit */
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

/* Spells out "stdout", because a diagnostic shows "-" as stdin. */
static MkWhere where_of(const char *path) {
    return MK_IN_FILE(strcmp(path, "-") == 0 ? "stdout" : path);
}

static bool fail_to_write(const char *path, MkDiag *diag) {
    const int error = errno;
    const char *cure = error == ENOSPC || error == EDQUOT || error == EFBIG
                           ? "free some space, or write elsewhere"
                       : error == EPIPE ? "the program that reads the output ended early"
                                        : "choose a place that you are allowed to write to";
    return mk_fail_machine(diag, "cannot-write", where_of(path), "cannot write: %s" MK_CURE "%s",
                           strerror(error), cure);
}

bool mk_make_folders(MkPath folder, mode_t mode) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder.text, mode); /* a failure that matters makes the last mkdir fail too */
        *slash = '/';
    }
    return mkdir(folder.text, mode) == 0 || errno == EEXIST;
}

/* Finds the canonical path of a file that need not exist yet, and creates its folder if needed. */
static bool resolve_destination(const char *path, MkPath *real) {
    if (realpath(path, real->text))
        return true;
    const MkPath folder = mk_path_folder(path);
    if (!realpath(folder.text, real->text) &&
        !(mk_make_folders(folder, 0777) && realpath(folder.text, real->text)))
        return false;
    *real = mk_path_join(real->text, mk_path_name(path));
    return true;
}

static bool write_stream(const Staged *staged) {
    if (strcmp(staged->path, "-") == 0)
        return mk_write_all(STDOUT_FILENO, staged->content.data, staged->content.size);
    const int file = open(staged->path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool written = mk_write_all(file, staged->content.data, staged->content.size);
    close(file);
    return written;
}

static Staged *add_staged(MkOutputs *outputs, const char *path, const char *real, MkDiag *diag) {
    const size_t count = outputs->staged.count;
    for (size_t i = 0; i < count && strcmp(real, "/dev/null") != 0; i++) {
        if (strcmp(outputs->staged.items[i].path, real) == 0) {
            mk_fail(diag, "output-twice", where_of(path),
                    "two outputs would go to the same place" MK_CURE "give each a name of its own");
            return NULL;
        }
    }
    const Staged staged = {.path = strdup(real), .pending.file = -1};
    if (staged.path && mk_array_push(&outputs->staged, staged))
        return &outputs->staged.items[count];
    free(staged.path);
    mk_fail_memory(diag);
    return NULL;
}

static bool open_stream(MkOutputs *outputs, const char *path, MkDiag *diag) {
    Staged *staged = add_staged(outputs, path, path, diag);
    if (staged)
        staged->is_stream = true;
    return staged != NULL;
}

static bool open_file(MkOutputs *outputs, const char *path, const struct stat *existing,
                      MkDiag *diag) {
    MkPath real;
    if (!resolve_destination(path, &real) || (existing && access(path, W_OK) != 0))
        return fail_to_write(path, diag);
    Staged *staged = add_staged(outputs, path, real.text, diag);
    if (!staged)
        return false;
    const size_t count = outputs->staged.count;
    if ((count > MAX_OPEN_FILES && !mk_pending_file_close(&staged[-1].pending)) ||
        !mk_pending_file_open(&staged->pending, real.text, count))
        return fail_to_write(path, diag);
    if (existing)
        fchmod(staged->pending.file, existing->st_mode & 0777); /* some file systems refuse this */
    return true;
}

static bool open_output(MkOutputs *outputs, const char *path, MkDiag *diag) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return open_stream(outputs, "-", diag);

    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    if (!*mk_path_name(path) || (exists && S_ISDIR(existing.st_mode)))
        return mk_fail(diag, "output-is-folder", MK_IN_FILE(path),
                       "this is a folder" MK_CURE "name a file");
    if (exists && mk_input_files_contain(diag->inputs, &existing))
        return mk_fail(diag, "output-is-input", MK_IN_FILE(path),
                       "this output is also an input" MK_CURE "write to another name");
    if (exists && !S_ISREG(existing.st_mode))
        return open_stream(outputs, path, diag);
    return open_file(outputs, path, exists ? &existing : NULL, diag);
}

bool mk_outputs_append(MkOutputs *outputs, MkBytes more, MkDiag *diag) {
    Staged *last = &outputs->staged.items[outputs->staged.count - 1];
    if (last->is_stream)
        return mk_buffer_add(&last->content, more.data, more.size) || mk_fail_memory(diag);
    return mk_write_all(last->pending.file, more.data, more.size) ||
           fail_to_write(last->path, diag);
}

int mk_outputs_last_file(const MkOutputs *outputs) {
    return outputs->staged.items[outputs->staged.count - 1].pending.file;
}

bool mk_outputs_add(MkOutputs *outputs, const char *path, const MkBuffer *content, MkDiag *diag) {
    return mk_buffer_check(content, diag) && mk_diag_can_continue(diag) &&
           open_output(outputs, path, diag) &&
           mk_outputs_append(outputs, mk_buffer_bytes(content), diag);
}

bool mk_outputs_finish(MkOutputs *outputs, bool commit, MkDiag *diag) {
    Staged *staged = outputs->staged.items;
    const size_t count = outputs->staged.count;
    bool ok = commit && mk_diag_can_continue(diag);

    /* Streams are written first, because they are the most likely to fail at this point. */
    for (size_t i = 0; ok && i < count; i++)
        ok =
            !staged[i].is_stream || write_stream(&staged[i]) || fail_to_write(staged[i].path, diag);
    for (size_t i = 0; i < count; i++) {
        if (ok && !staged[i].is_stream)
            ok = mk_pending_file_publish(&staged[i].pending, staged[i].path) ||
                 fail_to_write(staged[i].path, diag);
        mk_pending_file_discard(&staged[i].pending);
        free(staged[i].path);
        mk_buffer_free(&staged[i].content);
    }
    mk_array_free(&outputs->staged);
    return ok;
}

bool mk_output_write(const char *path, const MkBuffer *content, MkDiag *diag) {
    MkOutputs outputs = {0};
    return mk_outputs_finish(&outputs, mk_outputs_add(&outputs, path, content, diag), diag);
}
