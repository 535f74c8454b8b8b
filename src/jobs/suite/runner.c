#include "jobs/suite/runner.h"

#include "base/pool.h"
#include "base/suggest.h"
#include "documents/json/json_out.h"
#include "jobs/suite/case.h"
#include "jobs/suite/outcome.h"

#include <fnmatch.h>

typedef struct Runner {
    const MkSuite *suite;
    const MkOptions *options;
    MkCountArray chosen; /* indices of cases */
    json_t *used;        /* an object whose keys are the golden images that cases looked for */
    json_t *finished;    /* an object whose keys are the cases that ran to their end */
    json_t *outcomes;
    MkOutcomeListener *listener;
    void *context;
    MkPainter painter; /* each worker process has its own copy */
} Runner;

static bool passes_filters(const char *name, MkStrings filters) {
    for (size_t i = 0; i < filters.count; i++)
        if (fnmatch(filters.items[i], name, 0) == 0)
            return true;
    return filters.count == 0;
}

static bool choose_cases(Runner *runner, MkDiag *diag) {
    const MkStrings filters = runner->options->suite.filters;
    MkSuggester suggester = mk_suggester(filters.count > 0 ? filters.items[0] : "");
    for (size_t i = 0; i < runner->suite->case_count; i++) {
        const MkPhrase name = mk_suite_case_name(runner->suite, i);
        if (passes_filters(name.text, filters))
            mk_array_push(&runner->chosen, i);
        else
            mk_suggester_offer(&suggester, name.text);
    }
    if (!mk_array_check(&runner->chosen, diag))
        return false;
    return runner->chosen.count > 0 || mk_fail(diag, "no-cases", MK_IN_FILE(runner->suite->path),
                                               "no case matches the filter '%s'" MK_CURE "%s",
                                               suggester.word, mk_suggester_cure(&suggester).text);
}

static bool run_case(void *context, size_t task, MkBuffer *reply, MkDiag *diag) {
    Runner *runner = context;
    mk_json_write_value(mk_case_run(runner->suite, runner->chosen.items[task], runner->options,
                                    &runner->painter, diag->inputs),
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
    if (json_is_true(json_object_get(outcome, "finished")))
        json_object_set_new(runner->finished, name.text, json_true());
    const json_t *used = json_object_get(outcome, "used");
    for (size_t i = 0; i < json_array_size(used); i++)
        json_object_set_new(runner->used, json_string_value(json_array_get(used, i)), json_true());
    mk_diag_raise(diag, mk_outcome_status(outcome));
    runner->listener(outcome, runner->context);
    return true;
}

/* Returns whether any case may use this golden image. A case that did not run to its end is assumed
 * to use every image that is named after it. */
static bool may_be_used(const Runner *runner, const char *path) {
    if (json_object_get(runner->used, mk_path_name(path)))
        return true;
    const MkPath stem = mk_path_stem(path);
    for (size_t i = 0; i < runner->suite->case_count; i++) {
        const MkPhrase name = mk_suite_case_name(runner->suite, i);
        if (mk_is_named_after(stem.text, name.text) &&
            !json_object_get(runner->finished, name.text))
            return true;
    }
    return false;
}

static bool report_unused(const Runner *runner, MkDiag *diag) {
    MkArena arena = {0};
    MkStrings files;
    const bool ok = mk_path_list(runner->suite->folder.text, &files, &arena, diag);
    for (size_t i = 0; ok && i < files.count; i++)
        if (mk_path_has_extension(files.items[i], ".png") && !may_be_used(runner, files.items[i]))
            mk_warn(diag, "unused-golden", MK_IN_FILE(files.items[i]),
                    "no case uses this golden image" MK_CURE "delete it, and its .golden.json");
    mk_arena_free(&arena);
    return ok;
}

json_t *mk_suite_run(const MkSuite *suite, const MkOptions *options, MkOutcomeListener *listener,
                     void *context, MkDiag *diag) {
    Runner runner = {.suite = suite,
                     .options = options,
                     .used = json_object(),
                     .finished = json_object(),
                     .outcomes = json_array(),
                     .listener = listener,
                     .context = context};
    bool ok = choose_cases(&runner, diag);
    const MkPool pool = {runner.chosen.count, mk_worker_count(&options->workers), run_case,
                         collect_outcome, &runner};
    ok = ok && mk_run_drawing_pool(&pool, diag) && report_unused(&runner, diag);
    mk_array_free(&runner.chosen);
    json_decref(runner.used);
    json_decref(runner.finished);
    if (ok)
        return runner.outcomes;
    json_decref(runner.outcomes);
    return NULL;
}
