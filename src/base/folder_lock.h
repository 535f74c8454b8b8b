/* Keeps two kinds of run from numbering their frames into one folder at once. The lock ends with
 * the run's processes, and on a file system that cannot lock a folder, taking it always succeeds.
 */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

typedef enum MkLockKind { MK_LOCK_SHARED, MK_LOCK_EXCLUSIVE } MkLockKind;

/* A zeroed lock is not held. */
typedef struct MkFolderLock {
    MK_OPTIONAL(int) file;
} MkFolderLock;

/* Makes the folder if need be, and fails at once if another run has it. Release the lock whether or
 * not this succeeds. */
bool mk_folder_lock_take(MkFolderLock *lock, const char *folder, MkLockKind kind, MkDiag *diag);
void mk_folder_lock_release(MkFolderLock *lock);
