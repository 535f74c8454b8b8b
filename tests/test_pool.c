/* The worker pool. */
#include "support/support.h"

#include "base/pool.h"
#include "base/threads.h"

#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each result is its task's number, or x for a death. */
static bool note_result(void *results, size_t index, MkChildResult result, MkBytes reply,
                        MkDiag *diag) {
    mk_buffer_printf(results, "%s ", result == MK_CHILD_REPLIED ? reply.data : "x");
    return result != MK_CHILD_FAILED;
}

static const char *results_of(MkPoolTask *task, size_t count, size_t jobs) {
    MkBuffer results = {0};
    assert_true(mk_pool_run(&(MkPool){count, jobs, task, note_result, &results}, listening()));
    const char *text = text_of("%s", mk_buffer_text(&results));
    mk_buffer_free(&results);
    return text;
}

static bool say_number(void *context, size_t index, MkBuffer *reply, MkDiag *diag) {
    mk_buffer_printf(reply, "%zu", index);
    return true;
}

static void results_come_in_order(void **state) {
    const char *alone = results_of(say_number, 5000, 1);
    assert_contains(alone, " 4997 4998 4999 ");
    assert_string_equal(results_of(say_number, 5000, 7), alone);
    assert_string_equal(results_of(say_number, 2, 7), "0 1 ");
    assert_string_equal(results_of(say_number, 0, 7), "");
}

static bool first_waits_for_last(void *context, size_t index, MkBuffer *reply, MkDiag *diag) {
    if (index == 6)
        put("last", "");
    alarm(60);
    while (index == 0 && !exists("last"))
        usleep(1000);
    return say_number(context, index, reply, diag);
}

static void a_slow_task_holds_up_only_its_own_worker(void **state) {
    assert_string_equal(results_of(first_waits_for_last, 7, 2), "0 1 2 3 4 5 6 ");
}

static bool some_die(void *context, size_t index, MkBuffer *reply, MkDiag *diag) {
    if (index % 4 < 2)
        raise(SIGKILL);
    return say_number(context, index, reply, diag);
}

static void a_death_costs_only_its_own_task(void **state) {
    for (size_t jobs = 1; jobs <= 4; jobs++)
        assert_string_equal(results_of(some_die, 10, jobs), "x x 2 3 x x 6 7 x x ");
}

static void count_cores(void *fewest, size_t index) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    usleep(2000); /* so that the other threads get tasks too */
    if (CPU_COUNT(&cores) < *(atomic_int *)fewest)
        *(atomic_int *)fewest = CPU_COUNT(&cores);
}

static void what_is_started_on_another_core_may_then_use_them_all(void **state) {
    cpu_set_t all;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    atomic_int fewest = INT_MAX;
    mk_run_in_threads(count_cores, &fewest, 50);
    assert_int_equal(fewest, CPU_COUNT(&all));

    MkChild child;
    assert_true(mk_child_fork(&child, listening()));
    while (child.pid == 0)
        pause();
    cpu_set_t of_child;
    mk_move_off_this_core(child.pid);
    assert_int_equal(sched_getaffinity(child.pid, sizeof of_child, &of_child), 0);
    mk_child_stop(&child);
    assert_true(CPU_EQUAL(&of_child, &all));
}

/* As a subreaper, the test inherits any process that the program has not waited for. */
static void render_leaves_no_process_behind(void **state) {
    put_puppet("good.lua", "ball('a')");
    put_puppet("no_mesh.lua", "root:add_child(gr.mesh('missing', 'a'))");
    put_puppet("bad.lua", "error('no')");
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    run(0, "manikin render good.lua --backend cpu --size 8x8");
    run(2, "manikin render no_mesh.lua --backend cpu --size 8x8");
    run(2, "manikin render bad.lua --backend cpu --size 8x8");
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

RUN_TESTS(TEST(results_come_in_order), TEST(a_slow_task_holds_up_only_its_own_worker),
          TEST(a_death_costs_only_its_own_task),
          TEST(what_is_started_on_another_core_may_then_use_them_all),
          TEST(render_leaves_no_process_behind))
