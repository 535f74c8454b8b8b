/* Builds actors' timelines. Make the calls in order of time. Each reports an error if it
 * contradicts an earlier call. */
#pragma once

#include "scene/world.h"

/* Set `world`, `blend` and `diag`, and zero the rest. Update `where` before each call. */
typedef struct MkTimelines {
    MkWorld *world;
    double blend; /* seconds over which a gesture fades in */
    MkDiag *diag;
    MkWhere where; /* the schedule's line that is being added */
    MkPartialPose scratch;
    /* Caches held poses by their hash, so that a long schedule stores few copies. */
    struct {
        uint64_t hash;
        const MkPartialPose *pose;
    } recent[1024];
} MkTimelines;

/* Lists the clips of a gesture, which are already bound to the actor's rig. */
typedef struct MkClipSequence {
    const MkClip **clips;
    size_t count;
    bool repeats; /* repeats to fill its time slot, instead of being stretched */
} MkClipSequence;

/* Says when a gesture or a walk runs, in seconds. A slot is open if the schedule gives no end. The
 * action then plays at its natural speed, until `end` cuts it off. */
typedef struct MkTimeSlot {
    double start, end;
    bool is_open;
} MkTimeSlot;

/* A place is a spot that a stage may give a name to. */
typedef struct MkPlace {
    const char *name;
    MkSpot spot;
    bool has_facing; /* if false, an actor keeps the facing that it arrives with */
} MkPlace;

bool mk_timeline_gesture(MkTimelines *timelines, MkActor *actor, const char *name,
                         const MkClipSequence *sequence, MkTimeSlot slot);

/* If `clip` is NULL, the actor glides to the place. */
bool mk_timeline_walk(MkTimelines *timelines, MkActor *actor, const MkPlace *place,
                      const MkClip *clip, MkTimeSlot slot);

/* If `place` is NULL, the actor appears where it last was. */
bool mk_timeline_appear(MkTimelines *timelines, MkActor *actor, const MkPlace *place, double time);
bool mk_timeline_leave(MkTimelines *timelines, MkActor *actor, double time);
bool mk_timeline_take(MkTimelines *timelines, MkActor *actor, MkActor *prop, uint32_t hand,
                      double time);
bool mk_timeline_put(MkTimelines *timelines, MkActor *actor, MkActor *prop, const MkPlace *place,
                     double time);

void mk_timelines_free(MkTimelines *timelines);
