/* Says why a picture differs from its golden image. */
#pragma once

#include "image/compare.h"
#include "scene/world.h"

#include <jansson.h>

/* Returns a list of sentences. `was` and `is` are provenances, of which the first may be NULL. */
json_t *mk_explain(const MkComparison *comparison, json_t *was, json_t *is, const MkWorld *world);
