/* Shares independent tasks among the cores, within one process. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

enum { MK_MAX_THREADS = 64 };

typedef void MkThreadTask(void *context, size_t index);

/* Runs the task once for each index below `count`, in any order, and returns when all are done. */
void mk_run_in_threads(MkThreadTask *task, void *context, size_t count);

/* Starts work that only saves time later, and so is left undone if no thread can be started. A
 * process may call this once. Forking waits for the work to end, and the process must do so before
 * it exits. */
void mk_run_in_background(MkThreadTask *task, void *context);
void mk_wait_for_background(void);

/* Makes sure that a child which has just been forked need not wait for the caller's core. */
void mk_move_off_this_core(pid_t process);
