/* Clip documents. */
#pragma once

#include "documents/json/document.h"
#include "rig/clip.h"

/* Binds the clip to the rig's joints by key. It holds nothing after a failure. */
bool mk_clip_read(const MkValue *document, const MkRig *rig, const MkScriptOptions *script,
                  MkClip *clip);
bool mk_clip_load(const char *path, const MkRig *rig, const MkScriptOptions *script, MkClip *clip,
                  MkDiag *diag);
