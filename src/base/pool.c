#include "base/pool.h"

#include "base/memory.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Assignment {
    const MkPool *pool;
    size_t index;
} Assignment;

static bool run_assignment(void *context, MkBuffer *reply, MkDiag *diag) {
    const Assignment *assignment = context;
    return assignment->pool->task(assignment->pool->context, assignment->index, reply, diag);
}

/* Each worker takes every nth task. Its socket fills when it runs ahead, which bounds the memory.
 */
static bool start_worker(const MkPool *pool, size_t first, size_t stride, MkChild *worker,
                         MkDiag *diag) {
    if (!mk_child_fork(worker, diag))
        return false;
    if (worker->pid != 0)
        return true;
    for (Assignment next = {pool, first}; next.index < pool->task_count; next.index += stride)
        mk_child_serve(worker, run_assignment, &next);
    _exit(0);
}

bool mk_pool_run(const MkPool *pool, MkDiag *diag) {
    const size_t jobs = pool->jobs < pool->task_count ? pool->jobs : pool->task_count;
    MkChild *workers = mk_alloc(jobs, sizeof *workers, diag);
    bool ok = workers != NULL;
    for (size_t i = 0; ok && i < jobs; i++)
        ok = start_worker(pool, i, jobs, &workers[i], diag);

    MkBuffer reply = {0};
    for (size_t index = 0; ok && jobs > 0 && index < pool->task_count; index++) {
        MkChild *worker = &workers[index % jobs];
        const MkChildResult result = mk_child_await(worker, INFINITY, &reply, diag);
        ok = !reply.failed &&
             pool->collect(pool->context, index, result, mk_buffer_bytes(&reply), diag);
        if (ok && result == MK_CHILD_DIED) {
            mk_child_stop(worker);
            ok = start_worker(pool, index + jobs, jobs, worker, diag);
        }
    }
    for (size_t i = 0; workers && i < jobs; i++)
        mk_child_stop(&workers[i]);
    mk_buffer_free(&reply);
    free(workers);
    return ok;
}

/* A container often sees all the host's cores, and may use few of them. */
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
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)fmax(1, fmin((double)cores, quota_in_cores()));
}
