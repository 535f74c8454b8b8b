/* What a user may give a script, and allow it. */
#pragma once

#include "base/memory.h"

typedef struct MkScriptOptions {
    MkStrings params;    /* each is "name=value" */
    MkStrings lua_paths; /* folders that require and dofile may reach, besides the script's own */
    double seconds;
    int memory_mib;
} MkScriptOptions;
