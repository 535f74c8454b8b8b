/* The manifest is a JSON Lines file with a row that describes each cell. A sheet is laid out from
 * these rows alone, so one that is assembled from frames equals one that is drawn directly. */
#pragma once

#include "jobs/sheet/plan.h"

#include <jansson.h>

/* Returns a new row, or NULL if memory runs out. Without `in_full`, it has only what a sheet and
 * its atlas need. */
json_t *mk_manifest_row(const MkPlan *plan, const MkCell *cell, bool in_full);

/* Returns a member of a row, or "" if the row lacks it. */
const char *mk_row_text(const json_t *row, const char *key);

/* Returns a member that is a whole number, or 0 if the row lacks it. The result is held between 0
 * and MK_MAX_CELLS, because a manifest may have been edited. */
size_t mk_row_integer(const json_t *row, const char *key);

MkIdentity mk_row_identity(const json_t *row);
