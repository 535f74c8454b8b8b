#include "frontends/cli/program.h"

#include "base/child.h"
#include "base/drafts.h"
#include "base/input_files.h"
#include "base/process.h"
#include "base/threads.h"
#include "frontends/cli/terminal.h"
#include "pipeline/options/arguments.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static MkPhrase usage_of(const MkCommand *command) {
    return mk_phrase("manikin %s%s%s [OPTION]...", command->name, *command->operands ? " " : "",
                     command->operands);
}

void mk_command_write_help(const MkCommand *command, MkBuffer *out) {
    mk_buffer_printf(out, "Usage: %s\n%s.\n", usage_of(command).text, command->summary);
    mk_arguments_write_help(command->scope, out);
    mk_buffer_printf(out, "\nExamples:\n%s", command->examples);
}

static bool check_clips(const MkCommand *command, const MkOptions *options, MkDiag *diag) {
    return options->shot.pose.clips.paths.count <= 1 ||
           command->scope & (MK_FOR_SHEET | MK_FOR_EXPORT) ||
           mk_fail(diag, "bad-usage", MK_NOWHERE,
                   "%s plays one --clip" MK_CURE
                   "for several in a row, make them a gesture on a stage",
                   command->name);
}

static bool check_operands(const MkCommand *command, MkStrings operands, MkDiag *diag) {
    if (operands.count < command->min_operands)
        return mk_fail(diag, "bad-usage", MK_NOWHERE, "%s needs %s" MK_CURE "usage: %s",
                       command->name, command->operands, usage_of(command).text);
    if (operands.count > command->max_operands)
        return mk_fail(diag, "bad-usage", MK_NOWHERE,
                       "'%s' is one argument too many" MK_CURE "usage: %s",
                       operands.items[command->max_operands], usage_of(command).text);
    return true;
}

/* A command may write its outputs at different times, so they are compared before it starts. */
static bool check_outputs(const MkOptions *options, MkDiag *diag) {
    MkDestinations taken = {0};
    const bool ok = mk_destinations_add_named(&taken, options, diag);
    mk_destinations_free(&taken);
    return ok;
}

void mk_command_run(const MkCommand *command, char *const *arguments, MkDiag *diag) {
    MkTerminal *terminal = diag->context;
    MkArena arena = {0};
    MkOptions options = mk_options_default();
    MkInvocation invocation = {
        .arguments = arguments, .options = &options, .arena = &arena, .diag = diag};
    if (mk_arguments_parse(arguments, command->scope, &options, &invocation.operands, &arena,
                           diag)) {
        terminal->quiet = options.console.quiet;
        diag->strict = options.console.strict;
        if (options.console.help || options.console.version) {
            MkBuffer text = {0};
            if (options.console.help)
                mk_command_write_help(command, &text);
            else
                mk_buffer_puts(&text, MK_VERSION_LINE);
            mk_print(&text, diag);
        } else if (check_operands(command, invocation.operands, diag) &&
                   check_clips(command, &options, diag) &&
                   mk_options_check(&options, command->scope, MK_NOWHERE, diag) &&
                   check_outputs(&options, diag)) {
            command->run(&invocation);
        }
    }
    mk_arena_free(&arena);
}

/* Mesa and LLVM crash when memory runs out, so the message names that as a likely cause. */
static void report_crash(int number) {
    static const char message[] =
        "manikin: error: the program or its OpenGL driver crashed\n"
        "  it may be short of memory; if not, try another --backend, and report this\n";
    (void)number;
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written; /* a failure here cannot be reported */
    mk_drafts_remove_own();
    _exit(MK_STATUS_MACHINE_FAILED);
}

static void prepare_process(void) {
    /* With these signals ignored, a closed pipe or a file size limit is a failed write, which we
     * can report. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    mk_catch_crashes(report_crash);
    mk_drafts_remove_on_signals();

    /* If a standard descriptor is closed, it is filled so that no file of ours takes its number. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    mk_heap_tune();
}

int mk_program_run(int argc, char *const *argv, MkDispatcher *dispatch) {
    prepare_process();
    MkTerminal terminal = {0};
    MkInputFiles inputs = {0};
    MkDiag diag = {.sink = mk_terminal_report, .context = &terminal, .inputs = &inputs};
    dispatch(argv + (argc > 0), &diag);
    mk_wait_for_background();
    mk_child_reap();
    mk_terminal_close(&terminal);
    mk_input_files_free(&inputs);
    return (int)diag.status;
}

/* The help lists them in this order, with the most used first. */
const MkCommand *const mk_commands[] = {&mk_render_command,  &mk_sheet_command,
                                        &mk_animate_command, &mk_view_command,
                                        &mk_inspect_command, &mk_test_command,
                                        &mk_export_command,  &mk_lint_command,
                                        &mk_replay_command,  &mk_compare_command,
                                        &mk_scan_command,    &mk_paint_command,
                                        &mk_doctor_command,  NULL};
