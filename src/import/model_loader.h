/* Loads models, of any format, into the asset cache. */
#pragma once

#include "import/assets/model_source.h"

/* Returns whether the name ends as a model file's does. */
bool mk_is_model_name(const char *path);

/* Returns the model, which the finder's cache owns, or NULL after reporting an error. `only_motion`
 * is as in MkModelSource. */
const MkModel *mk_model_load(const char *path, const MkAssetFinder *finder, bool only_motion,
                             MkDiag *diag);
