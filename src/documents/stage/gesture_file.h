/* Reads a stage's gestures. A gesture is a named sequence of clips, which is bound to an actor's
 * rig when the schedule uses it. */
#pragma once

#include "documents/stage/stage_reader.h"

/* Checks the form of every gesture, and that the files and actors that it names exist. */
bool mk_gestures_check(const MkStageReader *reader);

/* Returns an object that lists the gestures' names under their lower case, for the caller to
 * json_decref; or NULL. */
json_t *mk_gesture_spellings(const MkStageReader *reader);

/* Returns the gesture's name as the stage spells it, or NULL. Letter case is ignored if no name
 * matches exactly. The result borrows `name` or `spellings`. */
const char *mk_gesture_find(const MkStageReader *reader, const json_t *spellings, const char *name,
                            MkWhere where);

/* Returns the name of the puppet's own clip that plays for a gesture which the stage does not
 * define, or NULL. It is found as mk_gesture_find finds a gesture, and borrows `name` or the rig.
 */
const char *mk_gesture_find_own(const MkRig *rig, const char *name);

/* Counts the clips that one use of the gesture plays, including those of other actors. */
size_t mk_gesture_count_clips(const MkStageReader *reader, const char *name);

/* Adds the gesture to the actor's timeline, and to those of any other actors that it moves. `name`
 * must last as long as the world. */
bool mk_gesture_schedule(MkStageReader *reader, MkTimelines *timelines, MkActor *actor,
                         const char *name, MkTimeSlot slot);
