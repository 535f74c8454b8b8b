/* Sets up the process and runs one command, for both manikin and manikin-view. */
#pragma once

#include "frontends/cli/command.h"

/* The commands are in the order that the help lists them, and end with NULL. */
extern const MkCommand *const mk_commands[];

/* `arguments` ends with NULL, and lacks the program's name. */
typedef void MkDispatcher(char *const *arguments, MkDiag *diag);

/* Returns the exit status. */
int mk_program_run(int argc, char *const *argv, MkDispatcher *dispatch);

/* `diag` must be the one that the dispatcher was given. */
void mk_command_run(const MkCommand *command, char *const *arguments, MkDiag *diag);

void mk_command_write_help(const MkCommand *command, MkBuffer *out);

#define MK_VERSION_LINE "manikin " MK_VERSION "\n"
