#include "base/output.h"

#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file without a name lasts only while it is open, and descriptors are few. A batch therefore
 * keeps this many files open, and the contents of any more wait in its spool. */
enum { MAX_OPEN_FILES = 16 };

/* Each content in the spool starts on a new disk block, so that the spool takes as much space as
 * the files will, and a disk that is too small is found out before any file is replaced. */
enum { BLOCK_BYTES = 4096 };

/* Where an output's content waits for the commit. */
typedef enum Store {
    STORE_OWN_FILE,
    STORE_SPOOL,
    STORE_MEMORY, /* for stdout, a pipe or a device, which cannot be replaced atomically */
} Store;

typedef struct MkStagedOutput {
    char *path;               /* a file's is absolute, with links followed */
    MK_OPTIONAL(mode_t) mode; /* the permissions of the file that it replaces */
    Store store;
    MkPendingFile pending;
    off_t start, end; /* in the spool */
    MkBuffer content;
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
    return mk_fail_machine(diag, "cannot-write", mk_destination_where(path),
                           "cannot write: %s" MK_CURE "%s", strerror(error), cure);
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
static bool resolve_destination(const char *path, bool exists, MkPath *real) {
    if (exists && realpath(path, real->text))
        return true;
    const MkPath folder = mk_path_folder(path);
    if (!realpath(folder.text, real->text) &&
        !(mk_make_folders(folder, 0777) && realpath(folder.text, real->text)))
        return false;
    *real = mk_path_join(real->text, mk_path_name(path));
    return true;
}

static bool write_stream(const Staged *staged) {
    if (mk_is_stdout(staged->path))
        return mk_write_all(STDOUT_FILENO, staged->content.data, staged->content.size);
    const int file = open(staged->path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool written = mk_write_all(file, staged->content.data, staged->content.size);
    return close(file) == 0 && written;
}

static Staged *add_staged(MkOutputs *outputs, const char *path, Store store, MkDiag *diag) {
    const Staged staged = {.path = strdup(path), .store = store};
    if (staged.path && mk_array_push(&outputs->staged, staged))
        return mk_array_last(&outputs->staged);
    free(staged.path);
    mk_fail_memory(diag);
    return NULL;
}

static bool open_own_file(Staged *staged) {
    if (!mk_pending_file_open(&staged->pending, staged->path))
        return false;
    if (staged->mode.is_set)
        fchmod(staged->pending.file, staged->mode.value); /* some file systems refuse this */
    return true;
}

static bool open_in_spool(MkPendingFile *spool, Staged *staged) {
    if (access(mk_path_folder(staged->path).text, W_OK) != 0 ||
        (!spool->is_open && !mk_pending_file_open(spool, staged->path)))
        return false;
    const off_t size = lseek(spool->file, 0, SEEK_CUR);
    staged->start = staged->end = (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    return size >= 0 && lseek(spool->file, staged->start, SEEK_SET) >= 0;
}

static bool open_file(MkOutputs *outputs, const char *path, const struct stat *existing,
                      MkDiag *diag) {
    MkPath real;
    if (!resolve_destination(path, existing != NULL, &real) ||
        (existing && access(path, W_OK) != 0))
        return fail_to_write(path, diag);
    const bool is_spooled = outputs->staged.count >= MAX_OPEN_FILES;
    Staged *staged =
        add_staged(outputs, real.text, is_spooled ? STORE_SPOOL : STORE_OWN_FILE, diag);
    if (!staged)
        return false;
    staged->mode.is_set = existing != NULL;
    staged->mode.value = existing ? existing->st_mode & 0777 : 0;
    return (is_spooled ? open_in_spool(&outputs->spool, staged) : open_own_file(staged)) ||
           fail_to_write(path, diag);
}

static bool open_output(MkOutputs *outputs, const char *path, MkDiag *diag) {
    if (mk_is_stdout(path))
        return add_staged(outputs, path, STORE_MEMORY, diag) != NULL;

    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    if (!exists && errno == ENAMETOOLONG)
        return mk_fail_machine(diag, "cannot-write", MK_IN_FILE(path),
                               "cannot write: %s" MK_CURE "choose a shorter name", strerror(errno));
    if (!*mk_path_name(path) || (exists && S_ISDIR(existing.st_mode)))
        return mk_fail(diag, "output-is-folder", MK_IN_FILE(path),
                       "this is a folder" MK_CURE "name a file");
    if (exists && !S_ISREG(existing.st_mode))
        return add_staged(outputs, path, STORE_MEMORY, diag) != NULL;
    return open_file(outputs, path, exists ? &existing : NULL, diag);
}

bool mk_outputs_append(MkOutputs *outputs, MkBytes more, MkDiag *diag) {
    Staged *last = mk_array_last(&outputs->staged);
    if (last->store == STORE_MEMORY)
        return mk_buffer_add(&last->content, more.data, more.size) || mk_fail_memory(diag);
    const MkPendingFile *pending = last->store == STORE_SPOOL ? &outputs->spool : &last->pending;
    last->end += (off_t)more.size;
    return mk_write_all(pending->file, more.data, more.size) || fail_to_write(last->path, diag);
}

int mk_outputs_last_file(const MkOutputs *outputs) {
    const Staged *last = mk_array_last(&outputs->staged);
    return last->store == STORE_OWN_FILE ? last->pending.file : -1;
}

static bool add_output(MkOutputs *outputs, const char *path, const MkBuffer *content, bool is_only,
                       MkDiag *diag) {
    return mk_buffer_check(content, diag) && mk_diag_can_continue(diag) &&
           (is_only ? mk_destinations_check(&outputs->destinations, path, diag)
                    : mk_destinations_add(&outputs->destinations, path, diag)) &&
           open_output(outputs, path, diag) &&
           mk_outputs_append(outputs, mk_buffer_bytes(content), diag);
}

bool mk_outputs_add(MkOutputs *outputs, const char *path, const MkBuffer *content, MkDiag *diag) {
    return add_output(outputs, path, content, false, diag);
}

/* Moves the content at the end of the spool to a file of its own. The spool is then cut short, so
 * that the disk need not hold the whole batch twice. */
static bool take_from_spool(const MkPendingFile *spool, Staged *staged) {
    if (!open_own_file(staged))
        return false;
    char piece[16 * BLOCK_BYTES];
    for (off_t at = staged->start; at < staged->end;) {
        const size_t left = (size_t)(staged->end - at);
        const ssize_t got =
            pread(spool->file, piece, left < sizeof piece ? left : sizeof piece, at);
        if (got <= 0 || !mk_write_all(staged->pending.file, piece, (size_t)got))
            return false;
        at += got;
    }
    return ftruncate(spool->file, staged->start) == 0 && mk_pending_file_flush(&staged->pending);
}

/* Does whatever is likely to fail, before any file is replaced. */
static bool prepare_commit(const MkOutputs *outputs, MkDiag *diag) {
    const Staged *staged = outputs->staged.items;
    for (size_t i = 0; i < outputs->staged.count; i++) {
        const MkPendingFile *pending =
            staged[i].store == STORE_SPOOL ? &outputs->spool : &staged[i].pending;
        if (pending->is_open && !mk_pending_file_flush(pending))
            return fail_to_write(staged[i].path, diag);
    }
    for (size_t i = 0; i < outputs->staged.count; i++)
        if (staged[i].store == STORE_MEMORY && !write_stream(&staged[i]))
            return fail_to_write(staged[i].path, diag);
    return true;
}

static bool publish(const MkPendingFile *spool, Staged *staged, MkDiag *diag) {
    const bool ok = ((staged->store != STORE_SPOOL || take_from_spool(spool, staged)) &&
                     mk_pending_file_publish(&staged->pending, staged->path)) ||
                    fail_to_write(staged->path, diag);
    mk_pending_file_discard(&staged->pending);
    return ok;
}

/* Signals wait until this is over, so that an interrupt does not leave new files among old. */
static bool publish_all(MkOutputs *outputs, MkDiag *diag) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    Staged *staged = outputs->staged.items;
    bool ok = true;
    for (size_t i = outputs->staged.count; ok && i-- > 0;)
        ok = staged[i].store != STORE_SPOOL || publish(&outputs->spool, &staged[i], diag);
    for (size_t i = 0; ok && i < outputs->staged.count; i++)
        ok = staged[i].store != STORE_OWN_FILE || publish(&outputs->spool, &staged[i], diag);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool mk_outputs_finish(MkOutputs *outputs, bool commit, MkDiag *diag) {
    const bool ok = commit && mk_diag_can_continue(diag) && prepare_commit(outputs, diag) &&
                    publish_all(outputs, diag);
    for (size_t i = 0; i < outputs->staged.count; i++) {
        Staged *staged = &outputs->staged.items[i];
        mk_pending_file_discard(&staged->pending);
        free(staged->path);
        mk_buffer_free(&staged->content);
    }
    mk_array_free(&outputs->staged);
    mk_destinations_free(&outputs->destinations);
    mk_pending_file_discard(&outputs->spool);
    return ok;
}

bool mk_output_write(const char *path, const MkBuffer *content, MkDiag *diag) {
    MkOutputs outputs = {0};
    return mk_outputs_finish(&outputs, add_output(&outputs, path, content, true, diag), diag);
}

bool mk_flush_to_outputs(MkBuffer *pending, bool is_last, MkOutputs *outputs, MkDiag *diag) {
    if (!is_last && !pending->failed && pending->size < MK_MIB / 4)
        return true;
    const bool ok = mk_buffer_check(pending, diag) &&
                    mk_outputs_append(outputs, mk_buffer_bytes(pending), diag);
    mk_buffer_truncate(pending, 0);
    return ok;
}
