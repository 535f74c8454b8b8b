/* Stage documents. */
#pragma once

#include "documents/json/document.h"
#include "documents/stage/load_settings.h"
#include "scene/world.h"

/* Fills an empty world, which is then the caller's to finish, or to free. */
bool mk_stage_read(const MkValue *document, const MkLoadSettings *settings, MkWorld *world);
