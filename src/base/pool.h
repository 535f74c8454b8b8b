/* Shares tasks among worker processes, and returns the results in order. Processes are used instead
 * of threads because two GL contexts in one process hardly run in parallel, and because a worker's
 * crash does not harm the parent. The parent must not have used GL. */
#pragma once

#include "base/child.h"

/* Runs in a worker, which keeps its own copy of the context from one task to the next. */
typedef bool MkPoolTask(void *context, size_t index, MkBuffer *reply, MkDiag *diag);

/* Runs in the parent, after the task's diagnostics. Returns false to stop the pool. */
typedef bool MkPoolCollector(void *context, size_t index, MkChildResult result, MkBytes reply,
                             MkDiag *diag);

/* A callback through which the user of a pool reports progress after each result. */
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

/* Runs every task, and replaces any worker that dies. Returns false if the pool was stopped. */
bool mk_pool_run(const MkPool *pool, MkDiag *diag);

/* Returns how many cores this process may use, given its affinity and its control group's quota.
 * A worker of a pool that has several tasks may use one. */
size_t mk_usable_cores(void);
