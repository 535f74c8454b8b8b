/* Reads a stage's gestures. A gesture is a named sequence of clips, which is bound to an actor's
 * rig when the schedule uses it. */
#pragma once

#include "documents/stage/stage_reader.h"

/* Checks the form of every gesture, and that the files and actors that it names exist. */
bool mk_gestures_check(const MkStageReader *reader);

/* Looks a gesture up in any letter case. Returns its name as the stage spells it, or NULL. */
const char *mk_gesture_find(const MkStageReader *reader, const char *name);

/* Adds the gesture to the actor's timeline, and to those of any other actors that it moves. `name`
 * must last as long as the world. */
bool mk_gesture_schedule(MkStageReader *reader, MkTimelines *timelines, MkActor *actor,
                         const char *name, MkTimeSlot slot);
