/* Reads an actor's "materials", which override those that its script gives. */
#pragma once

#include "documents/stage/stage_reader.h"

bool mk_material_overrides_read(MkStageReader *reader, MkActor *actor);
