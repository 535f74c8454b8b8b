/* Reads stage documents. A stage has actors, named places, gestures and a schedule. */
#pragma once

#include "documents/json/document.h"
#include "documents/stage/load_settings.h"
#include "scene/world.h"

/* Fills an empty world. The caller must then call mk_world_finish, or free the world. */
bool mk_stage_read(const MkValue *document, const MkLoadSettings *settings, MkWorld *world);
