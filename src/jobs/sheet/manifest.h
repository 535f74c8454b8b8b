/* The manifest is a JSON Lines file with a row that describes each cell. A sheet is laid out from
 * these rows alone, so one that is assembled from frames equals one that is drawn directly. */
#pragma once

#include "jobs/sheet/plan.h"
#include "mesh/triangle_index.h"

#include <jansson.h>

/* Appends the cell's row, as a line. If the plan writes frames, this takes over `checksums`, which
 * has a member for each of the cell's files. If not, that is NULL, and the row has only what a
 * sheet and its atlas need. */
void mk_manifest_write_row(const MkPlan *plan, const MkCell *cell, json_t *checksums,
                           MkTriangleIndexCache *cache, MkBuffer *out);

/* Returns a member of a row, or "" if the row lacks it. */
const char *mk_row_text(const json_t *row, const char *key);

/* Returns a member that is a whole number, or 0 if the row lacks it. The result is held between 0
 * and MK_MAX_CELLS, because a manifest may have been edited. */
size_t mk_row_integer(const json_t *row, const char *key);

MkIdentity mk_row_identity(const json_t *row);
