/* A fork takes time in proportion to the memory of the process, so one that forks for each thing
 * that it loads gets slower with each. The fork server is a child that is started beforehand, stays
 * small, and forks in its place. A process has at most one. */
#pragma once

#include "base/child.h"

/* The process must not fork other children that use the server, or change its working folder, until
 * it has stopped the server. Stopping does nothing if there is none. */
bool mk_fork_server_start(MkDiag *diag);
void mk_fork_server_stop(void);

/* Works like mk_child_run, through the server if there is one. The server does not see what this
 * process has allocated since, so `request` must hold all of the task's data. The task's context is
 * an MkBytes with a copy of it. */
MkChildResult mk_fork_server_run(MkChildTask *task, MkBytes request, double seconds,
                                 MkBuffer *reply, MkDiag *diag);
