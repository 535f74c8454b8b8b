/* The names of the files in a folder of frames. */
#pragma once

#include "base/text.h"
#include "pipeline/settings.h"

/* Returns a file name such as "000012.png", "000012.id.png" or "000012.depth.pfm". */
MkPhrase mk_frame_name(size_t index, MkPass pass);

/* Returns a file name such as "manifest.2-of-4.jsonl", or "manifest.jsonl" for a zeroed shard. */
MkPhrase mk_manifest_name(MkShard shard);

/* These return false unless the function above gives exactly this name. */
bool mk_parse_frame_name(const char *name, size_t *index, MkPass *pass);
bool mk_parse_manifest_name(const char *name, MkShard *shard);

/* Refuses an output, which may be NULL, that would replace the folder's marker, a manifest, or a
 * frame of one of its cells. The folder need not exist. */
bool mk_check_output_beside_frames(const char *output, const char *folder, size_t cell_count,
                                   MkDiag *diag);
