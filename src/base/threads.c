#include "base/threads.h"

#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct Job {
    MkThreadTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
    cpu_set_t cores; /* that the process may use */
} Job;

static void take_tasks(Job *job) {
    for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->count;)
        job->task(job->context, index);
}

static void *run_thread(void *context) {
    Job *job = context;
    sched_setaffinity(0, sizeof job->cores, &job->cores);
    take_tasks(job);
    return NULL;
}

/* In a virtual machine, Linux often puts a new thread or process on its creator's core although
 * another is idle, and moves it only at the next tick. That may be later than the work ends. So it
 * is confined to the other cores for a moment. Returns false if there are none. */
static bool find_other_cores(const cpu_set_t *cores, cpu_set_t *others) {
    *others = *cores;
    CPU_CLR(sched_getcpu(), others);
    return CPU_COUNT(others) > 0;
}

void mk_move_off_this_core(pid_t process) {
    cpu_set_t cores;
    cpu_set_t others;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && find_other_cores(&cores, &others) &&
        sched_setaffinity(process, sizeof others, &others) == 0)
        sched_setaffinity(process, sizeof cores, &cores);
}

static bool start_thread(pthread_t *thread, Job *job) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    cpu_set_t others;
    const bool started = (find_other_cores(&job->cores, &others) &&
                          pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                          pthread_create(thread, &attributes, run_thread, job) == 0) ||
                         pthread_create(thread, NULL, run_thread, job) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* The caller works too, and does the share of any thread that cannot be started. */
void mk_run_in_threads(MkThreadTask *task, void *context, size_t count) {
    Job job = {task, context, .count = count};
    const size_t cores = count > 1 ? mk_usable_cores() : 1;
    if (cores > 1)
        sched_getaffinity(0, sizeof job.cores, &job.cores);
    pthread_t threads[MK_MAX_THREADS];
    size_t running = 1;
    while (running < cores && running < count && running < MK_MAX_THREADS &&
           start_thread(&threads[running], &job))
        running++;
    take_tasks(&job);
    for (size_t i = 1; i < running; i++)
        pthread_join(threads[i], NULL);
}

static struct {
    Job job;
    pthread_t thread;
    bool is_running;
} background;

void mk_run_in_background(MkThreadTask *task, void *context) {
    background.job = (Job){task, context, .count = 1};
    sched_getaffinity(0, sizeof background.job.cores, &background.job.cores);
    background.is_running = pthread_atfork(mk_wait_for_background, NULL, NULL) == 0 &&
                            start_thread(&background.thread, &background.job);
}

void mk_wait_for_background(void) {
    if (background.is_running)
        pthread_join(background.thread, NULL);
    background.is_running = false;
}
