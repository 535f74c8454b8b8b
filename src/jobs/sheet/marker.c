#include "jobs/sheet/marker.h"

#include "base/output.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The marker is one line: the fingerprint, a space and the digest. Release 0.1.0 wrote nothing or
 * this word in place of the digest. It reads only those, so it can share a folder with us. */
#define MIXED_WORD "reused"

/* Each lock is on one byte of the file, which need not exist. */
typedef enum Lock { LOCK_PREPARING, LOCK_USING } Lock;

static struct flock lock_request(Lock lock, short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = lock, .l_len = 1};
}

static void set_lock(int file, Lock lock, short type) {
    const struct flock request = lock_request(lock, type);
    TEMP_FAILURE_RETRY(fcntl(file, F_SETLKW, &request));
}

static MkIdentity read_identity(int file, bool *is_mixed) {
    char line[64] = "";
    MkIdentity identity = {0};
    if (pread(file, line, sizeof line - 1, 0) > 0)
        sscanf(line, "%16s %16[0-9a-f]", identity.fingerprint, identity.digest);
    *is_mixed = strstr(line, MIXED_WORD) != NULL;
    return identity;
}

/* Returns whether the marker's path still leads to the file that is open. */
static bool is_in_place(const MkMarker *marker) {
    struct stat named;
    struct stat opened;
    return stat(marker->path.text, &named) == 0 && fstat(marker->file.value, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

static bool fail_to_write(const MkMarker *marker, MkDiag *diag) {
    return mk_fail_machine(diag, "cannot-write", MK_IN_FILE(marker->path.text),
                           "cannot write: %s" MK_CURE
                           "choose a folder that you are allowed to write to, and that has room",
                           strerror(errno));
}

/* Opens the file, waits for the lock, and reads. Leaves errno set on failure. */
static bool open_and_read(MkMarker *marker, int flags) {
    do {
        if (marker->file.is_set)
            close(marker->file.value);
        marker->file.value = open(marker->path.text, flags | O_CLOEXEC, 0666);
        marker->file.is_set = marker->file.value >= 0;
        if (!marker->file.is_set)
            return false;
        set_lock(marker->file.value, LOCK_PREPARING, flags == O_RDONLY ? F_RDLCK : F_WRLCK);
    } while (!is_in_place(marker)); /* the run that held the lock has removed the file */
    marker->identity = read_identity(marker->file.value, &marker->is_mixed);
    return true;
}

bool mk_marker_open(MkMarker *marker, const char *folder, MkDiag *diag) {
    *marker = (MkMarker){.path = mk_path_join(folder, MK_MARKER_NAME)};
    if (mk_make_folders(mk_path_folder(marker->path.text), 0777) &&
        open_and_read(marker, O_RDWR | O_CREAT))
        return true;
    /* Another user's marker is enough for a shard that has no need to change it. */
    return (errno == EACCES && mk_path_is_file(marker->path.text) &&
            open_and_read(marker, O_RDONLY)) ||
           fail_to_write(marker, diag);
}

void mk_marker_open_to_read(MkMarker *marker, const char *folder) {
    *marker = (MkMarker){.path = mk_path_join(folder, MK_MARKER_NAME)};
    if (open_and_read(marker, O_RDONLY))
        mk_marker_share(marker);
}

bool mk_marker_is_shared(const MkMarker *marker) {
    struct flock request = lock_request(LOCK_USING, F_WRLCK);
    return fcntl(marker->file.value, F_GETLK, &request) == 0 && request.l_type != F_UNLCK;
}

/* The file is written in place, because a new one would not carry the locks. */
bool mk_marker_write(MkMarker *marker, const MkIdentity *identity, MkDiag *diag) {
    const MkPhrase line = mk_phrase("%s %s\n", identity->fingerprint, identity->digest);
    const size_t size = strlen(line.text);
    if (access(marker->path.text, W_OK) != 0 ||
        !mk_write_all(marker->file.value, line.text, size) ||
        ftruncate(marker->file.value, (off_t)size) != 0)
        return fail_to_write(marker, diag);
    marker->identity = *identity;
    marker->is_mixed = false;
    return true;
}

void mk_marker_share(const MkMarker *marker) {
    set_lock(marker->file.value, LOCK_USING, F_RDLCK);
    set_lock(marker->file.value, LOCK_PREPARING, F_UNLCK);
}

bool mk_marker_is_unchanged(const MkMarker *marker) {
    const bool is_replaced = !is_in_place(marker);
    const int file =
        is_replaced ? open(marker->path.text, O_RDONLY | O_CLOEXEC) : marker->file.value;
    if (file < 0)
        return false;
    const MkIdentity now = read_identity(file, &(bool){false});
    if (is_replaced)
        close(file);
    return mk_identities_agree(&now, &marker->identity);
}

void mk_marker_close(MkMarker *marker) {
    if (!marker->file.is_set)
        return;
    /* A run that was refused leaves no empty marker behind. */
    if (!*marker->identity.fingerprint &&
        (fcntl(marker->file.value, F_GETFL) & O_ACCMODE) == O_RDWR)
        unlink(marker->path.text);
    close(marker->file.value);
    marker->file.is_set = false;
}
