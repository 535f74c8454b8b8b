/* Paths through space, as lines in a draw list. */
#pragma once

#include "scene/posed_scene.h"
#include "scene/world.h"

enum { MK_ORBIT_STEPS = 96, MK_MOST_ARC_STEPS = 8192 };

typedef struct MkArcPoint {
    vec3s position;
    bool is_present; /* false while the node's actor is off the stage */
} MkArcPoint;

/* The paths of some nodes over a span of time. Zero has none. */
typedef struct MkArcs {
    MkNodeRef *nodes;
    size_t count;
    MkSpan span;
    size_t steps;       /* of each */
    MkArcPoint *points; /* steps + 1 for each */
    uint64_t pose_hash; /* of the pose that they were traced for, its time aside */
} MkArcs;

bool mk_arcs_init(MkArcs *arcs, const MkWorld *world, MkStrings names, MkDiag *diag);
void mk_arcs_cover(MkArcs *arcs, MkSpan span);

/* Adds at most MK_MOST_ARC_STEPS items for each. `scratch` has room for any actor's pose. */
void mk_arcs_draw(MkArcs *arcs, const MkWorld *world, const MkPose *whole, MkPose *scratch,
                  MkDrawList *list);
void mk_arcs_free(MkArcs *arcs);

/* Adds MK_ORBIT_STEPS items at most for each orbit that a script shows: a node's path around its
 * parent, where that is now. */
void mk_orbits_draw(MkPosedScene *scene);
