/* Makes one manifest and a sheet out of a folder of frames. */
#pragma once

#include "jobs/sheet/canvas.h"

/* Merges the shards' manifests into manifest.jsonl, and fails unless every cell has its row and its
 * frames. Does nothing if the folder has no shard's manifest. */
bool mk_assemble_manifest(const char *folder, MkDiag *diag);

/* Fills the canvas from the folder's manifest.jsonl and frames. Free the canvas whether or not this
 * succeeds. */
bool mk_assemble_sheet(const char *folder, MkCanvas *canvas, const MkLayoutSettings *settings,
                       MkDiag *diag);
