#include "jobs/suite/runner.h"

#include "base/pool.h"
#include "documents/json/json_out.h"
#include "jobs/suite/case.h"
#include "jobs/suite/filter.h"
#include "jobs/suite/golden_files.h"
#include "jobs/suite/outcome.h"
#include "render/painting/backends.h"

#include <unistd.h>

typedef struct Runner {
    const MkSuite *suite;
    const MkOptions *options;
    MkCountArray chosen; /* indices of cases */
    json_t *outcomes;
    MkOutcomeListener *listener;
    void *context;
    MkPainter painter; /* each worker process has its own copy */
} Runner;

static bool run_case(void *context, size_t task, MkBuffer *reply, MkDiag *diag) {
    Runner *runner = context;
    mk_json_write_value(mk_case_run(runner->suite, runner->chosen.items[task], runner->options,
                                    &runner->painter, diag),
                        reply);
    return true;
}

static bool collect_outcome(void *context, size_t task, MkChildResult result, MkBytes reply,
                            MkDiag *diag) {
    Runner *runner = context;
    const MkPhrase name = mk_suite_case_name(runner->suite, runner->chosen.items[task]);
    json_t *outcome = result == MK_CHILD_REPLIED
                          ? json_loadb(reply.data, reply.size, 0, NULL)
                          : json_pack("{so si ss}", "name", mk_json_text(name.text), "status",
                                      MK_STATUS_MACHINE_FAILED, "messages",
                                      "the process that ran this case died; the driver may have "
                                      "crashed, or run out of memory");
    if (json_array_append_new(runner->outcomes, outcome) != 0)
        return mk_fail_memory(diag);
    mk_diag_raise(diag, mk_outcome_status(outcome));
    runner->listener(outcome, runner->context);
    return true;
}

/* A suite whose cases all name the CPU back end must not try OpenGL, even in a child process. */
static MkBackendChoice choice_for_pool(const Runner *runner) {
    bool uses_gl = false;
    for (size_t i = 0; i < runner->chosen.count && !uses_gl; i++) {
        MkArena arena = {0};
        MkCase spec;
        uses_gl = mk_suite_read_case(runner->suite, runner->chosen.items[i], runner->options, &spec,
                                     &arena, &(MkDiag){0}) &&
                  mk_backend_uses_gl(spec.options.workers.renderer.backend);
        mk_arena_free(&arena);
    }
    return uses_gl ? runner->options->workers.renderer
                   : (MkBackendChoice){MK_BACKEND_CPU, MK_NO_DEVICE};
}

static bool run_cases(Runner *runner, MkDiag *diag) {
    const MkOptions *options = runner->options;
    const MkPool pool = {runner->chosen.count, mk_worker_count(&options->workers), run_case,
                         collect_outcome, runner};
    const int lock = mk_golden_files_lock(runner->suite, options->suite.update, diag);
    const bool ok = mk_run_drawing_pool(&pool, choice_for_pool(runner), diag) &&
                    mk_golden_files_report_unused(runner->suite, runner->outcomes, diag);
    if (lock >= 0)
        close(lock);
    return ok;
}

json_t *mk_suite_run(const MkSuite *suite, const MkOptions *options, MkOutcomeListener *listener,
                     void *context, MkDiag *diag) {
    Runner runner = {.suite = suite,
                     .options = options,
                     .outcomes = json_array(),
                     .listener = listener,
                     .context = context};

    const bool ok = mk_suite_filter(suite, options->suite.filters, &runner.chosen, diag) &&

                    run_cases(&runner, diag);
    mk_array_free(&runner.chosen);
    if (ok)
        return runner.outcomes;
    json_decref(runner.outcomes);
    return NULL;
}
