/* What an actor is doing at a time, for people to read. */
#pragma once

#include "scene/world.h"

typedef enum MkActivityKind {
    MK_ACTIVITY_ABSENT,
    MK_ACTIVITY_IDLE,
    MK_ACTIVITY_GESTURE,
    MK_ACTIVITY_WALK,
    MK_ACTIVITY_CARRIED
} MkActivityKind;

/* In the order of MkActivityKind, then NULL. */
extern const char *const mk_activity_names[];

typedef struct MkActivity {
    MkActivityKind doing;
    const char *subject; /* the gesture, where it walks to, or who carries it; else NULL */
    const char *place;   /* where it stands, or NULL */
    double start, end;   /* of a gesture or walk */
    int line;
} MkActivity;

MkActivity mk_actor_activity(const MkWorld *world, const MkActor *actor, double time);

/* "Talk, at Table" */
MkPhrase mk_activity_describe(MkActivity activity);
