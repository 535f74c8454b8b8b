/* Carries a session over to a new version of its puppet. */
#pragma once

#include "session/replay/replay.h"

/* Loads the puppet again. Joints and morphs are matched by key, and keep their values, selection
 * and history. A value that was at rest takes its new rest value. On failure the old puppet stays.
 * The log's events refer to the old puppet's joints, so they must all have been played. */
bool mk_replay_reload(MkReplay *replay, MkDiag *diag);
