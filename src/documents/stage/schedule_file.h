/* Reads a stage's schedule, which says what each actor does and when, into the actors'
 * timelines. */
#pragma once

#include "documents/stage/stage_reader.h"

/* Call once the places and actors are read. */
bool mk_schedule_read(MkStageReader *reader);
