/* Makes films, either of a world as time passes or of an input log as it is replayed. */
#pragma once

#include "base/destinations.h"
#include "base/pool.h"
#include "session/replay/replay.h"

/* Writes a film of a loaded shot to `path`. Worker processes draw the frames. */
bool mk_animate_world(MkShot *shot, const MkTimeSettings *times, const MkWorkerSettings *workers,
                      const char *path, MkProgress progress, MkDiag *diag);

/* Plays the log of a replay that has been started, and writes a film of it to `path`. No frame may
 * go to a place that the run's other outputs have taken. */
bool mk_animate_log(MkReplay *replay, const MkTimeSettings *times, const char *path,
                    const MkDestinations *taken, MkProgress progress, MkDiag *diag);
