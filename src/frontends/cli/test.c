#include "frontends/cli/command.h"

#include "jobs/suite/golden_files.h"
#include "jobs/suite/outcome.h"
#include "jobs/suite/reports.h"
#include "jobs/suite/runner.h"

static void print_outcome(const json_t *outcome, void *context) {
    const MkInvocation *invocation = context;
    if (invocation->options->console.quiet && mk_outcome_status(outcome) == MK_STATUS_OK &&
        json_array_size(json_object_get(outcome, "written")) == 0)
        return;
    MkBuffer text = {0};
    mk_outcome_write_text(outcome, &text);
    mk_print_to(mk_report_file(invocation->options), &text, invocation->diag);
}

static void write_reports(const json_t *outcomes, const MkSuite *suite, const MkOptions *options,
                          MkDiag *diag) {
    if (!options->suite.report && !options->suite.junit)
        return;
    /* Reports matter most after a case has broken, but that error would stop outputs from being
     * written. They therefore get a status of their own. */
    MkDiag writing = mk_diag_with_clear_status(diag);
    mk_suite_protect_inputs(suite, writing.inputs);
    bool ok = mk_golden_files_protect(suite, &writing);
    MkOutputs outputs = {0};
    MkBuffer text = {0};
    if (ok && options->suite.report) {
        mk_write_html_report(outcomes, suite->path, options, &text);
        ok = mk_outputs_add(&outputs, mk_path_join(options->suite.report, "index.html").text, &text,
                            &writing);
        mk_buffer_free(&text);
    }
    if (ok && options->suite.junit) {
        mk_write_junit(outcomes, suite->path, &text);
        ok = mk_outputs_add(&outputs, options->suite.junit, &text, &writing);
        mk_buffer_free(&text);
    }
    mk_outputs_finish(&outputs, ok, &writing);
    mk_diag_raise(diag, writing.status);
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    const char *given =
        invocation->operands.count > 0 ? invocation->operands.items[0] : "golden/suite.json";
    const MkPath path =
        mk_path_is_folder(given) ? mk_path_join(given, "suite.json") : mk_path("%s", given);
    if (options->suite.junit && (mk_path_has_extension(options->suite.junit, ".png") ||
                                 mk_path_has_extension(options->suite.junit, ".json"))) {
        mk_fail(invocation->diag, "bad-output-name", MK_IN_FILE(options->suite.junit),
                "JUnit results are written as XML" MK_CURE "end the name in .xml");
        return;
    }
    MkSuite suite;
    MkInvocation listener = *invocation;
    json_t *outcomes =
        mk_suite_load(&suite, path.text, &options->shot.load.import.script, invocation->diag)
            ? mk_suite_run(&suite, options, print_outcome, &listener, invocation->diag)
            : NULL;
    if (outcomes) {
        write_reports(outcomes, &suite, options, invocation->diag);
        MkBuffer total = {0};
        mk_outcomes_write_total(outcomes, &total);
        mk_buffer_puts(&total, "\n");
        mk_print_to(mk_report_file(options), &total, invocation->diag);
    }
    json_decref(outcomes);
    mk_suite_free(&suite);
}

const MkCommand mk_test_command = {
    .name = "test",
    .operands = "[SUITE]",
    .summary = "Check a suite, by default golden/suite.json, against its golden images",
    .examples = "  manikin test --report report --junit junit.xml\n"
                "  manikin test golden/suite.json --filter 'pose-*' --update\n",
    .max_operands = 1,
    .scope = MK_FOR_TEST,
    .run = run,
};
