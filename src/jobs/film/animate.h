/* Makes films: of a world over time, and of a log as it plays. */
#pragma once

#include "base/pool.h"
#include "session/replay/replay.h"

/* On worker processes. */
bool mk_animate_world(MkShot *shot, const MkTimeSettings *times, const MkWorkerSettings *workers,
                      const char *path, MkProgress progress, MkDiag *diag);

/* Plays the log of a replay that has started. */
bool mk_animate_log(MkReplay *replay, const MkTimeSettings *times, const char *path,
                    MkProgress progress, MkDiag *diag);
