/* A stage's actors, and the templates that they share. */
#pragma once

#include "documents/stage/stage_reader.h"

bool mk_actors_read(MkStageReader *reader);

/* [x, y, z], or an object with a position and a facing. */
bool mk_place_read(const MkValue *value, MkPlace *place);
