/* Options as the header of an event log. */
#pragma once

#include "pipeline/options/options.h"
#include "session/replay/replay.h"

/* Gives `options` whatever the header sets and they do not. */
bool mk_options_take_header(MkOptions *options, const MkLog *log, MkArena *arena, MkDiag *diag);

/* Reads and checks everything that a replay needs. Without a log, the window has the options' size.
 */
bool mk_replay_open(MkReplay *replay, const char *puppet, const char *log_path,
                    const MkOptions *options, MkDiag *diag);
