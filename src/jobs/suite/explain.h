/* Says why a picture differs from its golden image. */
#pragma once

#include "image/compare.h"
#include "scene/world.h"

#include <jansson.h>

/* Returns a new list of sentences. `before` is the provenance of the golden image, or NULL if it
 * has none, and `after` is that of the actual picture. */
json_t *mk_explain(const MkComparison *comparison, json_t *before, json_t *after,
                   const MkWorld *world);
