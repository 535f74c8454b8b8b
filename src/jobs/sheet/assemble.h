/* Makes one manifest and a sheet out of a folder of frames. */
#pragma once

#include "pipeline/settings.h"

/* Merges the shards' manifests into manifest.jsonl if the folder has any, and writes the sheet and
 * its atlas. Fails unless every cell has its row and its frames, all of one plan. */
bool mk_assemble(const char *folder, const char *output, const MkLayoutSettings *settings,
                 MkDiag *diag);
