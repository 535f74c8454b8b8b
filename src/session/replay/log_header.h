/* Converts between options and the header of an event log. */
#pragma once

#include "pipeline/options/options.h"
#include "session/replay/replay.h"

/* Adds the header's settings to `options`. An option that was already given takes priority. */
bool mk_options_take_header(MkOptions *options, const MkLog *log, MkArena *arena, MkDiag *diag);

/* Reads and checks everything that a replay needs. If `log_path` is NULL, the options give the
 * window's size. */
bool mk_replay_open(MkReplay *replay, const char *puppet, const char *log_path,
                    const MkOptions *options, MkDiag *diag);
