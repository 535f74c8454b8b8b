/* The manifest is a JSON Lines file with a row that describes each cell. A sheet is laid out from
 * these rows alone, so one that is assembled from frames equals one that is drawn directly. */
#pragma once

#include "jobs/sheet/plan.h"

#include <jansson.h>

/* Returns a new row, or NULL if memory runs out. Without `in_full`, it has only what a sheet and
 * its atlas need. */
json_t *mk_manifest_row(const MkPlan *plan, const MkCell *cell, bool in_full);

/* These return a member of a row, or "" or 0 if the row lacks it. */
const char *mk_row_text(const json_t *row, const char *key);
size_t mk_row_count(const json_t *row, const char *key);

/* Returns a file name such as "000012.png", "000012.id.png" or "000012.depth.pfm". */
MkPhrase mk_frame_name(size_t index, MkPass pass);

/* Returns a file name such as "manifest.2-of-4.jsonl", or "manifest.jsonl" for a zeroed shard. */
MkPhrase mk_manifest_name(MkShard shard);
