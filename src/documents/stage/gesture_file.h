/* A stage's gestures, which are bound to an actor's rig when its schedule uses them. */
#pragma once

#include "documents/stage/stage_reader.h"

/* Checks their form, and the actors that they name. */
bool mk_gestures_check(const MkStageReader *reader);

/* The gesture's name as the stage spells it, or NULL. Another letter case will do. */
const char *mk_gesture_find(const MkStageReader *reader, const char *name);

/* Adds it to the actor's timeline, and to those of the others that it moves. `name` must last. */
bool mk_gesture_perform(MkStageReader *reader, MkTimelines *timelines, MkActor *actor,
                        const char *name, MkTimeSlot slot);
