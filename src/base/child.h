/* Work done in a forked process, which can be stopped whatever it is doing and whose crash is only
 * a result. A child talks to its parent in messages: diagnostics as they arise, then a reply. */
#pragma once

#include "base/buffer.h"

#include <sys/types.h>

/* Runs in the child. Fills `reply`, or reports to `diag` and returns false. */
typedef bool MkChildTask(void *context, MkBuffer *reply, MkDiag *diag);

typedef enum MkChildResult {
    MK_CHILD_REPLIED,
    MK_CHILD_FAILED, /* and has said why */
    MK_CHILD_TIMED_OUT,
    MK_CHILD_DIED,
} MkChildResult;

/* Runs the task in a child for at most `seconds`. The caller explains the last two results. */
MkChildResult mk_child_run(MkChildTask *task, void *context, double seconds, MkBuffer *reply,
                           MkDiag *diag);

/* For a task that has reported its failure and cannot return. `diag` is the one it was given. */
_Noreturn void mk_child_give_up(MkDiag *diag);

/* Seconds on a clock that only goes forward. */
double mk_clock_now(void);

/* The steps of mk_child_run, for a child that does several tasks. */
typedef struct MkChild {
    pid_t pid; /* 0 in the child itself */
    int socket;
} MkChild;

/* Returns in both processes. The child dies with its parent, and must end with _exit. */
bool mk_child_fork(MkChild *child, MkDiag *diag);

/* In the child: runs the task and sends all that comes of it. */
void mk_child_serve(MkChild *self, MkChildTask *task, void *context);

/* In the parent: passes on diagnostics until a task ends or mk_clock_now() reaches `deadline`. */
MkChildResult mk_child_await(const MkChild *child, double deadline, MkBuffer *reply, MkDiag *diag);

/* In the parent: kills the child and waits for it. */
void mk_child_stop(MkChild *child);
