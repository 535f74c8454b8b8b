/* The worker pool. */
#include "support/support.h"

#include "base/pool.h"

#include <signal.h>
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

RUN_TESTS(TEST(results_come_in_order), TEST(a_slow_task_holds_up_only_its_own_worker),
          TEST(a_death_costs_only_its_own_task))
