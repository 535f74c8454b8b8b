#include "base/folder_lock.h"

#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

bool mk_folder_lock_take(MkFolderLock *lock, const char *folder, MkLockKind kind, MkDiag *diag) {
    /* A folder that cannot be made is reported when the first file is written. */
    mk_make_folders(mk_path("%s", folder), 0777);
    lock->file.value = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->file.is_set = lock->file.value >= 0;
    if (lock->file.is_set &&
        flock(lock->file.value, (kind == MK_LOCK_SHARED ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK)
        return mk_fail(diag, "folder-in-use", MK_IN_FILE(folder),
                       "another run is using this folder" MK_CURE
                       "wait until it ends, or draw into another folder");
    return true;
}

void mk_folder_lock_release(MkFolderLock *lock) {
    if (lock->file.is_set)
        close(lock->file.value);
    lock->file.is_set = false;
}
