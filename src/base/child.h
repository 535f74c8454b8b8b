/* Runs work in a forked process, which can be stopped at any point and whose crash does not harm
 * the caller. The child sends its parent diagnostics as they arise, and then a reply. */
#pragma once

#include "base/buffer.h"

#include <sys/types.h>

/* Runs in the child. Fills `reply`, or reports to `diag` and returns false. */
typedef bool MkChildTask(void *context, MkBuffer *reply, MkDiag *diag);

typedef enum MkChildResult {
    MK_CHILD_REPLIED,
    MK_CHILD_FAILED, /* the reason has been reported */
    MK_CHILD_TIMED_OUT,
    MK_CHILD_DIED,
} MkChildResult;

/* Runs the task in a child for at most `seconds`. A timeout or a death is not reported to `diag`,
 * so the caller must report it. */
MkChildResult mk_child_run(MkChildTask *task, void *context, double seconds, MkBuffer *reply,
                           MkDiag *diag);

/* Lets the caller work beside the child of the next mk_child_run. That calls `function` as soon as
 * the child has started, and does not wait for the kernel to dismantle it. Call mk_child_reap
 * before exiting. */
void mk_child_overlap_next(void (*function)(pid_t child));
void mk_child_reap(void);

/* Ends the child from a task that has reported its failure and cannot return. `diag` must be the
 * one that the task was given. */
_Noreturn void mk_child_exit_failed(MkDiag *diag);

/* Returns the time in seconds on a monotonic clock. */
double mk_clock_now(void);

/* A forked process. The functions below are the steps of mk_child_run, for a child that runs
 * several tasks. */
typedef struct MkChild {
    pid_t pid; /* 0 in the child itself */
    int socket;
} MkChild;

/* Returns in both processes. The child dies with its parent, and must end with _exit. */
bool mk_child_fork(MkChild *child, MkDiag *diag);

/* Runs the task in the child, and sends the parent its diagnostics, the files it read and its
 * reply. */
void mk_child_serve(MkChild *self, MkChildTask *task, void *context);

/* Forwards the child's diagnostics until a task ends or mk_clock_now() reaches `deadline`. */
MkChildResult mk_child_await(const MkChild *child, double deadline, MkBuffer *reply, MkDiag *diag);

/* Kills the child and waits for it to end. */
void mk_child_stop(MkChild *child);
