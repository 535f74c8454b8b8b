#include "base/heap.h"
#include "base/ledger.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "options/arguments.h"

#include <fcntl.h>

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define VERSION_LINE "manikin " MK_VERSION "\n"

static const MkCommand *const commands[] = {
    &mk_render_command,  &mk_inspect_command, &mk_lint_command,  &mk_replay_command,
    &mk_compare_command, &mk_test_command,    &mk_sheet_command, &mk_doctor_command};

static void write_overview(MkBuffer *out) {
    mk_buffer_puts(out, "Manikin poses and renders articulated puppets, with no display.\n\n"
                        "Usage: manikin COMMAND [OPTION]...\n\nCommands:\n");
    for (size_t i = 0; i < MK_COUNT(commands); i++)
        mk_buffer_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    mk_buffer_printf(
        out,
        "\nA PUPPET is a Lua script, or a built-in example: @a3mark or @humanoid.\n\nExamples:\n%s"
        "\n'manikin COMMAND --help' lists a command's options; --version gives the version.\n"
        "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the machine failed.\n",
        mk_render_command.examples);
}

static MkPhrase usage_of(const MkCommand *command) {
    return mk_phrase("manikin %s%s%s [OPTION]...", command->name, *command->operands ? " " : "",
                     command->operands);
}

static void write_help(const MkCommand *command, MkBuffer *out) {
    mk_buffer_printf(out, "Usage: %s\n%s.\n", usage_of(command).text, command->summary);
    mk_arguments_write_help(command->scope, out);
    mk_buffer_printf(out, "\nExamples:\n%s", command->examples);
}

static const MkCommand *find_command(const char *name, MkDiag *diag) {
    MkSuggester suggester = mk_suggester(name);
    for (size_t i = 0; i < MK_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        mk_suggester_offer(&suggester, commands[i]->name);
    }
    const bool is_puppet = name[0] == '@' || strchr(name, '.');
    mk_fail(diag, "unknown-command", MK_NOWHERE, "unknown command '%s'" MK_CURE "%s", name,
            is_puppet ? mk_phrase("did you mean 'manikin render %s'?", name).text
                      : mk_suggester_cure(&suggester).text);
    return NULL;
}

static bool check_operands(const MkCommand *command, MkStrings operands, MkDiag *diag) {
    if (operands.count < command->least_operands)
        return mk_fail(diag, "bad-usage", MK_NOWHERE, "%s needs %s" MK_CURE "usage: %s",
                       command->name, command->operands, usage_of(command).text);
    if (operands.count > command->most_operands)
        return mk_fail(diag, "bad-usage", MK_NOWHERE,
                       "'%s' is one argument too many" MK_CURE "usage: %s",
                       operands.items[command->most_operands], usage_of(command).text);
    return true;
}

static void run_command(const MkCommand *command, char *const *arguments, MkTerminal *terminal,
                        MkDiag *diag) {
    MkArena arena = {0};
    MkOptions options = mk_options_default();
    MkInvocation invocation = {.options = &options, .arena = &arena, .diag = diag};
    if (mk_arguments_parse(arguments, command->scope, &options, &invocation.operands, &arena,
                           diag)) {
        terminal->quiet = options.quiet;
        diag->strict = options.strict;
        if (options.help || options.version) {
            MkBuffer text = {0};
            if (options.help)
                write_help(command, &text);
            else
                mk_buffer_puts(&text, VERSION_LINE);
            mk_print(&text, diag);
        } else if (check_operands(command, invocation.operands, diag) &&
                   mk_options_check(&options, MK_NOWHERE, diag)) {
            command->run(&invocation);
        }
    }
    mk_arena_free(&arena);
}

static void dispatch(char *const *arguments, MkTerminal *terminal, MkDiag *diag) {
    static const char *const asking_for_help[] = {"--help", "-h", "help", NULL};
    MkBuffer text = {0};
    if (!arguments[0]) {
        mk_fail(diag, "bad-usage", MK_NOWHERE,
                "no command was given" MK_CURE "try 'manikin render @a3mark', or 'manikin --help'");
    } else if (strcmp(arguments[0], "--version") == 0) {
        mk_buffer_puts(&text, VERSION_LINE);
    } else if (mk_word_index(asking_for_help, arguments[0]) < 0) {
        const MkCommand *command = find_command(arguments[0], diag);
        if (command)
            run_command(command, arguments + 1, terminal, diag);
    } else if (!arguments[1]) {
        write_overview(&text);
    } else {
        const MkCommand *command = find_command(arguments[1], diag);
        if (command)
            write_help(command, &text);
    }
    if (text.size > 0)
        mk_print(&text, diag);
}

static void prepare_process(void) {
    /* A closed pipe or a size limit is then a failed write, which we can report. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If one of the standard files is closed, no file of ours may take its number. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    mk_heap_tune();
}

int main(int argc, char **argv) {
    prepare_process();
    MkTerminal terminal = {0};
    MkLedger ledger = {0};
    MkDiag diag = {.sink = mk_terminal_report, .context = &terminal, .ledger = &ledger};
    dispatch(argv + (argc > 0), &terminal, &diag);
    mk_terminal_close(&terminal);
    mk_ledger_free(&ledger);
    return (int)diag.status;
}
