#include "base/pool.h"

#include "base/memory.h"

#include <errno.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Cores differ in speed and tasks in size, so a worker takes the next task whenever it is free, and
 * sends the parent that task's index: at the end of its reply, so that the parent wakes only once,
 * or by itself after a failure. Each worker's results arrive in increasing order, and the
 * parent merges them. A worker that runs ahead blocks on its full socket, which bounds the
 * memory. */

static const size_t UNKNOWN_TASK = SIZE_MAX;

/* Where there are several tasks, it is the pool that spreads work over the cores. */
static bool has_one_core;

typedef struct Worker {
    MkChild child;
    size_t task; /* the task whose result comes next; task_count or more once it has finished */
} Worker;

typedef struct Workers {
    const MkPool *pool;
    atomic_size_t *next_task; /* the first task that no worker has taken; in shared memory */
    Worker *workers;
    size_t count;
    MkBuffer reply;
} Workers;

typedef struct Assignment {
    const Workers *workers;
    size_t task;
    bool has_succeeded; /* with its last task */
} Assignment;

static bool take_next_task(void *context, MkBuffer *reply, MkDiag *diag) {
    Assignment *assignment = context;
    assignment->task = atomic_fetch_add(assignment->workers->next_task, 1);
    return mk_buffer_add(reply, &assignment->task, sizeof assignment->task) || mk_fail_memory(diag);
}

static bool run_assignment(void *context, MkBuffer *reply, MkDiag *diag) {
    Assignment *assignment = context;
    const MkPool *pool = assignment->workers->pool;
    assignment->has_succeeded = pool->task(pool->context, assignment->task, reply, diag) &&
                                mk_buffer_check(reply, diag) &&
                                take_next_task(context, reply, diag);
    return assignment->has_succeeded;
}

/* The parent takes the worker's first task for it. Each start thus uses up a task, so workers that
 * die at once are not replaced for ever. */
static bool start_worker(const Workers *workers, Worker *worker, MkDiag *diag) {
    mk_child_stop(&worker->child);
    worker->task = atomic_fetch_add(workers->next_task, 1);
    if (worker->task >= workers->pool->task_count)
        return true;
    if (!mk_child_fork(&worker->child, diag))
        return false;
    if (worker->child.pid != 0)
        return true;
    /* Unlike SIGKILL, this lets a worker that is writing a file delete its draft. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    has_one_core = workers->pool->task_count > 1;
    for (Assignment next = {workers, worker->task, false}; next.task < workers->pool->task_count;) {
        mk_child_serve(&worker->child, run_assignment, &next);
        if (!next.has_succeeded)
            mk_child_serve(&worker->child, take_next_task, &next);
    }
    _exit(0);
}

/* Moves the index of the worker's next task out of the end of its reply. */
static void note_next_task(Worker *worker, MkBuffer *reply) {
    const size_t start = reply->size - sizeof worker->task;
    memcpy(&worker->task, reply->data + start, sizeof worker->task);
    mk_buffer_truncate(reply, start);
}

static bool receive_next_task(Workers *workers, Worker *worker, MkDiag *diag) {
    const MkChildResult result = mk_child_await(&worker->child, INFINITY, &workers->reply, diag);
    if (result == MK_CHILD_REPLIED)
        note_next_task(worker, &workers->reply);
    return result == MK_CHILD_DIED ? start_worker(workers, worker, diag)
                                   : result == MK_CHILD_REPLIED;
}

/* Finds the worker that took the task, or NULL if that worker died before sending the index. The
 * first pass checks only the workers whose task is known, so that it waits for no other. */
static bool find_owner(Workers *workers, size_t task, Worker **owner, MkDiag *diag) {
    for (int waits = 0; waits < 2; waits++) {
        for (*owner = workers->workers; *owner < workers->workers + workers->count; ++*owner) {
            if (waits && (*owner)->task == UNKNOWN_TASK &&
                !receive_next_task(workers, *owner, diag))
                return false;
            if ((*owner)->task == task)
                return true;
        }
    }
    *owner = NULL;
    return true;
}

static bool collect(Workers *workers, size_t task, MkDiag *diag) {
    const MkPool *pool = workers->pool;
    Worker *owner;
    if (!find_owner(workers, task, &owner, diag))
        return false;
    if (!owner)
        return pool->collect(pool->context, task, MK_CHILD_DIED, (MkBytes){"", 0}, diag);
    const MkChildResult result = mk_child_await(&owner->child, INFINITY, &workers->reply, diag);
    owner->task = UNKNOWN_TASK;
    if (result == MK_CHILD_REPLIED)
        note_next_task(owner, &workers->reply);
    return !workers->reply.failed &&
           pool->collect(pool->context, task, result, mk_buffer_bytes(&workers->reply), diag) &&
           (result != MK_CHILD_DIED || start_worker(workers, owner, diag));
}

/* Ends a worker that may be in mid-task, and lets it delete its drafts. If it ignores the signal,
 * it ends when it finds its socket shut. */
static void interrupt(const MkChild *worker) {
    if (worker->pid <= 0)
        return;
    kill(worker->pid, SIGTERM);
    shutdown(worker->socket, SHUT_RDWR);
    TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)worker->pid, &(siginfo_t){0}, WEXITED | WNOWAIT));
}

bool mk_pool_run(const MkPool *pool, MkDiag *diag) {
    Workers workers = {.pool = pool,
                       .next_task = mmap(NULL, sizeof *workers.next_task, PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0),
                       .count = pool->jobs < pool->task_count ? pool->jobs : pool->task_count};
    if (workers.next_task == MAP_FAILED)
        return mk_fail_memory(diag);
    workers.workers = mk_alloc(workers.count, sizeof *workers.workers, diag);
    bool ok = workers.workers != NULL;
    for (size_t i = 0; ok && i < workers.count; i++)
        ok = start_worker(&workers, &workers.workers[i], diag);
    for (size_t task = 0; ok && task < pool->task_count; task++)
        ok = collect(&workers, task, diag);

    for (size_t i = 0; workers.workers && i < workers.count; i++) {
        if (!ok)
            interrupt(&workers.workers[i].child);
        mk_child_stop(&workers.workers[i].child);
    }
    mk_buffer_free(&workers.reply);
    free(workers.workers);
    munmap(workers.next_task, sizeof *workers.next_task);
    return ok;
}

/* Returns the control group's CPU quota, or infinity if there is none. A container often sees all
 * the host's cores but may use only a few. */
static double quota_in_cores(void) {
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    const bool read = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    char *rest = line;
    const double quota = read ? strtod(line, &rest) : 0;
    const double period = strtod(rest, NULL);
    return quota > 0 && period > 0 ? ceil(quota / period) : INFINITY;
}

size_t mk_usable_cores(void) {
    if (has_one_core)
        return 1;
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)fmax(1, fmin((double)cores, quota_in_cores()));
}
