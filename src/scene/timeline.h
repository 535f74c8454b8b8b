/* Builds an actor's timelines, in order of time. Each call reports what contradicts the calls
 * before it. */
#pragma once

#include "scene/world.h"

/* Set the first three, and zero the rest. */
typedef struct MkTimelines {
    MkWorld *world;
    double blend; /* seconds over which a gesture takes over */
    MkDiag *diag;
    MkWhere where; /* of the line in hand */
    MkPartialPose scratch;
    struct {
        uint64_t hash;
        const MkPartialPose *pose;
    } recent[1024]; /* by hash, so that a long schedule holds few poses */
} MkTimelines;

/* Each clip of a gesture, already bound to the actor's rig. */
typedef struct MkClipSequence {
    const MkClip **clips;
    size_t count;
    bool repeats; /* as often as fits, in place of being stretched */
} MkClipSequence;

/* When an activity runs. One without an end goes at its own pace, until `end` cuts it off. */
typedef struct MkTimeSlot {
    double start, end;
    bool is_open;
} MkTimeSlot;

typedef struct MkPlace {
    const char *name;
    MkSpot spot;
    bool has_facing; /* without one, an actor who arrives keeps its own */
} MkPlace;

bool mk_timeline_gesture(MkTimelines *timelines, MkActor *actor, const char *name,
                         const MkClipSequence *sequence, MkTimeSlot slot);

/* Without a clip, it glides. */
bool mk_timeline_walk(MkTimelines *timelines, MkActor *actor, const MkPlace *place,
                      const MkClip *clip, MkTimeSlot slot);

/* `place` may be NULL for where it last was. */
bool mk_timeline_appear(MkTimelines *timelines, MkActor *actor, const MkPlace *place, double time);
bool mk_timeline_leave(MkTimelines *timelines, MkActor *actor, double time);
bool mk_timeline_take(MkTimelines *timelines, MkActor *actor, MkActor *prop, uint32_t hand,
                      double time);
bool mk_timeline_put(MkTimelines *timelines, MkActor *actor, MkActor *prop, const MkPlace *place,
                     double time);

void mk_timelines_free(MkTimelines *timelines);
