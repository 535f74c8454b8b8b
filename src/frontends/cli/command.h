/* One file defines each command. A command reports to `diag`, whose status is the program's. */
#pragma once

#include "base/output.h"
#include "pipeline/options/options.h"
#include "session/replay/replay.h"

#include <jansson.h>

typedef struct MkInvocation {
    char *const *arguments; /* as they were typed, after the command's name */
    const MkOptions *options;
    MkStrings operands;
    MkArena *arena;
    MkDiag *diag;
} MkInvocation;

typedef struct MkCommand {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    const char *examples;
    size_t least_operands, most_operands;
    MkScope scope;
    void (*run)(const MkInvocation *invocation);
} MkCommand;

extern const MkCommand mk_render_command, mk_inspect_command, mk_replay_command, mk_view_command,
    mk_compare_command, mk_test_command, mk_lint_command, mk_sheet_command, mk_animate_command,
    mk_doctor_command;

/* Writes the buffer to stdout, and frees it. */
void mk_print(MkBuffer *text, MkDiag *diag);
void mk_print_to(int file, MkBuffer *text, MkDiag *diag);

/* Where a report goes: stdout, or stderr if an output has taken that. */
int mk_report_file(const MkOptions *options);

/* Adds a JSON file to the batch, and releases the tree. */
bool mk_outputs_add_json(MkOutputs *outputs, const char *path, json_t *tree, MkDiag *diag);

/* Adds whichever of -o, --state and --keypoints were given. */
bool mk_outputs_add_ending(MkOutputs *outputs, const MkOutputSettings *files, MkReplay *replay,
                           MkDiag *diag);
