/* Tasks shared among worker processes, whose results come back in order. Two GL contexts in one
 * process hardly overlap, and a process's crash is only a result. The parent must not have used GL.
 */
#pragma once

#include "base/child.h"

/* Runs in a worker, which keeps its own copy of the context from one task to the next. */
typedef bool MkPoolTask(void *context, size_t index, MkBuffer *reply, MkDiag *diag);

/* Runs in the parent, after the task's diagnostics. Returns false to stop the pool. */
typedef bool MkPoolCollector(void *context, size_t index, MkChildResult result, MkBytes reply,
                             MkDiag *diag);

/* For whoever runs a pool to tell of each result. */
typedef struct MkProgress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
} MkProgress;

typedef struct MkPool {
    size_t task_count;
    size_t jobs;
    MkPoolTask *task;
    MkPoolCollector *collect;
    void *context;
} MkPool;

/* A worker that dies is replaced. False if the pool was stopped. */
bool mk_pool_run(const MkPool *pool, MkDiag *diag);

/* The cores that this process may use, by its affinity and its control group's quota. */
size_t mk_usable_cores(void);
