#include "cli/command.h"

const MkCommand *const mk_commands[] = {&mk_render_command,
                                        &mk_inspect_command,
                                        &mk_lint_command,
                                        &mk_replay_command,
                                        &mk_view_command,
                                        &mk_compare_command,
                                        &mk_test_command,
                                        &mk_sheet_command,
                                        &mk_animate_command,
                                        &mk_doctor_command,
                                        NULL};
