/* Whatever stands where a PUPPET does: a script, or a stage in JSON or Lua. */
#pragma once

#include "formats/document.h"
#include "world/world.h"

typedef struct MkStageOptions {
    const char *schedule; /* in place of the stage's own, or NULL */
    bool idle_unknown;    /* plays a gesture that the stage lacks as idling */
} MkStageOptions;

typedef struct MkWorldOptions {
    const MkScriptOptions *script;
    const MkRigOptions *rig;
    MkStageOptions stage;
    const char *clip; /* for a lone puppet, or NULL */
} MkWorldOptions;

/* Free with mk_world_free. */
MkWorld *mk_world_load(const char *path, const MkWorldOptions *options, MkDiag *diag);
