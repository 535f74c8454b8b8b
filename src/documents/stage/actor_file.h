/* Reads a stage's actors, and the templates that give them shared defaults. */
#pragma once

#include "documents/stage/stage_reader.h"

bool mk_actors_read(MkStageReader *reader);

/* Reads a place, which is [x, y, z] or an object with a position and a facing. */
bool mk_place_read(const MkValue *value, MkPlace *place);
