/* Makes one manifest and a sheet out of a folder of frames. */
#pragma once

#include "jobs/sheet/canvas.h"

/* Merges the shards' manifests into manifest.jsonl, unless the folder has only that. Every cell
 * must be there. */
bool mk_assemble_manifest(const char *folder, MkDiag *diag);

/* From manifest.jsonl and the frames. Free the canvas whatever the result. */
bool mk_assemble_sheet(const char *folder, MkCanvas *canvas, const MkLayoutSettings *settings,
                       MkDiag *diag);
