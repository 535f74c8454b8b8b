/* What a session leaves behind, whether it was replayed or had a window. */
#pragma once

#include "base/output.h"
#include "replay/replay.h"

/* Adds whichever of -o, --state and --keypoints were given. */
bool mk_outputs_add_ending(MkOutputs *outputs, MkReplay *replay, MkDiag *diag);
