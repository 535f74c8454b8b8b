/* This is the program manikin-view, which `manikin view` executes. */
#include "frontends/cli/program.h"
#include "frontends/window/window.h"

static void run(const MkInvocation *invocation) {
    MkViewer viewer;
    if (mk_viewer_open(&viewer, invocation->operands.items[0], invocation->options,
                       invocation->diag))
        mk_window_run(&viewer);
    mk_window_finish(&viewer);
}

static void dispatch(char *const *arguments, MkDiag *diag) {
    MkCommand command = mk_view_command;
    command.run = run;
    mk_command_run(&command, arguments, diag);
}

int main(int argc, char **argv) {
    return mk_program_run(argc, argv, dispatch);
}
