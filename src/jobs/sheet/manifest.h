/* A cell's row of the manifest. A sheet is laid out from these rows alone, so one that is assembled
 * from frames equals one that is drawn directly. */
#pragma once

#include "jobs/sheet/plan.h"

#include <jansson.h>

/* Without `in_full`, only what a sheet and its atlas need. */
json_t *mk_manifest_row(const MkPlan *plan, const MkCell *cell, bool in_full);

/* "" or 0 if the row has none. */
const char *mk_row_text(const json_t *row, const char *key);
size_t mk_row_count(const json_t *row, const char *key);

/* "000012.png", "000012.id.png" or "000012.depth.pfm" */
MkPhrase mk_frame_name(size_t index, MkPass pass);

/* "manifest.jsonl" or "manifest.2-of-4.jsonl" */
MkPhrase mk_manifest_name(MkShard shard);
