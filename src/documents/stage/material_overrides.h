/* The materials that an actor has in place of its script's. */
#pragma once

#include "documents/stage/stage_reader.h"

bool mk_material_overrides_read(MkStageReader *reader, MkActor *actor);
