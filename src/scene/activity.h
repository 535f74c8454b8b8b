/* Describes what an actor is doing at a given time, for captions and reports. */
#pragma once

#include "scene/world.h"

typedef enum MkActivityKind {
    MK_ACTIVITY_ABSENT,
    MK_ACTIVITY_IDLE,
    MK_ACTIVITY_GESTURE,
    MK_ACTIVITY_WALK,
    MK_ACTIVITY_CARRIED
} MkActivityKind;

/* The names are in the order of MkActivityKind, and end with NULL. */
extern const char *const mk_activity_names[];

typedef struct MkActivity {
    MkActivityKind kind;
    /* The gesture's name, the walk's destination or the carrier's name; otherwise NULL. */
    const char *subject;
    const char *place; /* the name of the place where the actor stands, or NULL */
    double start, end; /* in seconds; set only for a gesture or a walk */
    int line;          /* the schedule's line for that gesture or walk; otherwise 0 */
} MkActivity;

MkActivity mk_actor_activity(const MkWorld *world, const MkActor *actor, double time);

/* Returns a phrase such as "Talk, at Table". */
MkPhrase mk_activity_describe(MkActivity activity);
