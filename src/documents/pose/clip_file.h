/* Reads clip documents, which list keyframes. */
#pragma once

#include "documents/json/document.h"
#include "rig/clip.h"

/* Reads a clip, and binds it to the rig's joints by their keys. After a failure there is nothing to
 * free. */
bool mk_clip_read(const MkValue *document, const MkRig *rig, const MkScriptOptions *script,
                  MkClip *clip);
bool mk_clip_load_document(const char *path, const MkRig *rig, const MkScriptOptions *script,
                           MkClip *clip, MkDiag *diag);
