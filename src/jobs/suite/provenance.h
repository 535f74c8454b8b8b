/* What is kept beside a golden image, as NAME.golden.json: enough to hold its camera still, and to
 * say later what has changed. */
#pragma once

#include "session/replay/replay.h"

#include <jansson.h>

/* Describes the replay's present picture. `ids` is its id pass, and `framing` comes from below. */
json_t *mk_provenance_describe(MkReplay *replay, const MkImage *ids, json_t *framing, MkDiag *diag);

/* NULL if there is none, which is no error, or if it cannot be used, which is a warning. */
json_t *mk_provenance_load(const char *path, MkDiag *diag);

/* What an open replay asks of its camera. A kept camera holds for as long as this stays the same.
 */
json_t *mk_provenance_framing(const MkReplay *replay);
bool mk_provenance_has_framing(const json_t *provenance, const json_t *framing);

bool mk_provenance_read_fixed_framing(const json_t *provenance, MkFixedFraming *anchor);
bool mk_provenance_read_ids(const json_t *provenance, MkImage *ids);

/* A PNG file as base 64. NULL if memory runs out. */
json_t *mk_json_picture(const MkImage *image);
