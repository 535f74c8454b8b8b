/* All that decides how a puppet or a stage is loaded. */
#pragma once

#include "import/puppet.h"

typedef struct MkLoadSettings {
    MkImportSettings import;
    const char *schedule; /* takes the place of a stage's own, unless it is NULL */
    bool idle_unknown;    /* plays a gesture that the stage lacks as idling */
} MkLoadSettings;
