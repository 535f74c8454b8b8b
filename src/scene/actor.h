/* A puppet on a stage, and its life as two timelines: what it does, and where it is. */
#pragma once

#include "rig/clip.h"
#include "scene/extent.h"

/* A puppet that is loaded once, for any number of actors. */
typedef struct MkPuppet {
    MkRig *rig;
    MkExtent extent;
} MkPuppet;

typedef struct MkSpot {
    vec3s position; /* of the ground under the root */
    double facing;  /* degrees; 0 is +z and 90 is +x */
} MkSpot;

/* One clip of a gesture, or a walk. */
typedef struct MkActionSpan {
    double start, end;  /* the end may be infinite */
    const MkClip *clip; /* NULL while it idles or glides */
    double rate;        /* the clip's seconds in one of the stage's */
    double blend;       /* seconds over which it takes over */
    const MkPartialPose *before,
        *after;       /* what gestures have left behind at its start and its end */
    const char *name; /* of the gesture, or of where it walks to */
    bool is_walk;
    int line;
} MkActionSpan;

typedef enum MkLocationKind {
    MK_LOCATION_ABSENT,
    MK_LOCATION_STANDING,
    MK_LOCATION_WALKING,
    MK_LOCATION_CARRIED
} MkLocationKind;

/* Lasts until the next. */
typedef struct MkLocationSpan {
    double start;
    MkLocationKind kind;
    uint32_t holder, hand; /* an actor and one of its nodes, while it is carried */
    MkSpot spot;           /* where it stands, or sets out from */
    const char *place;     /* that spot's name, or NULL */
} MkLocationSpan;

typedef struct MkActor {
    const char *name;
    const MkPuppet *puppet;
    MkPose base;        /* its position and orientation are relative to its spot */
    const MkClip *clip; /* plays all the time, under any gestures; or NULL */
    double offset;      /* added to the time of that clip and of its script's motion */
    /* NULL, or for each part NULL or its own: one run, or all its mesh's if it uses those. */
    const MkSubmesh *const *materials;

    uint32_t first_id;              /* the parts of earlier actors */
    MK_ARRAY(MkActionSpan) actions; /* in order */
    MK_ARRAY(MkLocationSpan)
    locations;        /* in order. The first starts at minus infinity, and a walk
     is never the last */
    float max_travel; /* at least as far as its clips take it from its spot; may be infinite */

    bool has_carried, was_carried; /* at any time; never both */
} MkActor;

/* NULL before the first. It may be over. */
const MkActionSpan *mk_actor_action(const MkActor *actor, double time);
const MkLocationSpan *mk_actor_location(const MkActor *actor, double time);

/* Its pose in the stage's space, or false if it is absent. `actors` are all of them, and `pose` has
 * room for any one's values. */
bool mk_actor_pose(const MkActor *actors, const MkActor *actor, double time, MkPose *pose);

/* Which way a walk goes. */
double mk_heading(MkSpot from, vec3s to);

/* Of a part that does not use its mesh's. */
MkMaterial mk_actor_material(const MkActor *actor, size_t part);

/* Of all the materials that the part is drawn in. */
uint64_t mk_actor_material_hash(const MkActor *actor, size_t part);
