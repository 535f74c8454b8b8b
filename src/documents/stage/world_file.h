/* Loads what a command's PUPPET argument names: a puppet's script, or a stage in JSON or Lua. */
#pragma once

#include "documents/pose/clip_source.h"
#include "documents/stage/load_settings.h"
#include "scene/world.h"

/* `clip` is for a lone puppet to play, and may be NULL. Free the result with mk_world_free. */
MkWorld *mk_world_load(const char *path, const MkLoadSettings *settings, const MkClipName *clip,
                       MkDiag *diag);
