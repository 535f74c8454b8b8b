/* Shares independent tasks among the cores, within one process. */
#pragma once

#include <stddef.h>

typedef void MkThreadTask(void *context, size_t index);

/* Runs the task once for each index below `count`, in any order, and returns when all are done. */
void mk_run_in_threads(MkThreadTask *task, void *context, size_t count);
