/* What an actor is doing at a time, for people to read. */
#pragma once

#include "world/world.h"

typedef enum MkDoing {
    MK_DOING_ABSENT,
    MK_DOING_IDLE,
    MK_DOING_GESTURE,
    MK_DOING_WALK,
    MK_DOING_CARRIED
} MkDoing;

/* In the order of MkDoing, then NULL. */
extern const char *const mk_doing_names[];

typedef struct MkActivity {
    MkDoing doing;
    const char *subject; /* the gesture, where it walks to, or who carries it; else NULL */
    const char *place;   /* where it stands, or NULL */
    double start, end;   /* of a gesture or walk */
    int line;
} MkActivity;

MkActivity mk_actor_activity(const MkWorld *world, const MkActor *actor, double time);

/* "Talk, at Table" */
MkPhrase mk_activity_describe(MkActivity activity);
