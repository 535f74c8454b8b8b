/* Carries a session over to a new version of its puppet. */
#pragma once

#include "session/replay/replay.h"

/* Loads the script again. Joints keep their angles, selection and history by key; one that was at
 * rest takes its new rest angle. On failure the old puppet stays. The log's events mean the old
 * puppet's joints, so they must all have been played. */
bool mk_replay_reload(MkReplay *replay, MkDiag *diag);
