/* A provenance is the JSON document that is saved beside a golden image, as NAME.golden.json. It
 * records how the image was made, so that later test runs can use the same camera and can say what
 * has changed. */
#pragma once

#include "session/replay/replay.h"

#include <jansson.h>

/* Returns a new provenance for the replay's current picture. `ids` is that picture's id pass, and
 * `framing` comes from mk_provenance_framing. */
json_t *mk_provenance_describe(MkReplay *replay, const MkImage *ids, json_t *framing, MkDiag *diag);

/* Returns NULL if the file does not exist, which is not reported. Also returns NULL if the file is
 * damaged, which is a warning, or is from a later version, which is an error. */
json_t *mk_provenance_load(const char *path, MkDiag *diag);

/* Returns a JSON string that describes the window size and the camera that an open replay asks for.
 * A saved camera is reused for as long as this string stays the same. */
json_t *mk_provenance_framing(const MkReplay *replay);
bool mk_provenance_has_framing(const json_t *provenance, const json_t *framing);

bool mk_provenance_read_fixed_framing(const json_t *provenance, MkFixedFraming *fixed);
bool mk_provenance_read_ids(const json_t *provenance, MkImage *ids);

/* Returns the image as a PNG file in base 64, or NULL if memory runs out. */
json_t *mk_json_picture(const MkImage *image);
