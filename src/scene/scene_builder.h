/* Turns a world at a time into a draw list and a camera. In each call, `whole` is the pose of the
 * world's own rig, with the time. */
#pragma once

#include "scene/arcs.h"
#include "scene/frame.h"
#include "scene/framing.h"

/* The camera keeps its direction, and looks at the node from this far. */
typedef struct MkFollow {
    MkNodeRef node;
    float distance;
} MkFollow;

/* Zero holds nothing, and may be freed. */
typedef struct MkSceneBuilder {
    const MkWorld *world;
    MkArcs arcs;
    MkFollow follow;
    const MkClip *camera_clip; /* that moves the camera, or NULL */
    MkBoundingSphere ball;     /* that such a camera is fitted to */
    MkSize aimed_size;

    MkPose scratch;
    uint32_t *found;
} MkSceneBuilder;

/* Also makes room in the list. `follow` may be NULL. */
bool mk_scene_builder_init(MkSceneBuilder *builder, const MkWorld *world, MkStrings arcs,
                           const char *follow, MkDrawList *list, MkDiag *diag);
void mk_scene_builder_free(MkSceneBuilder *builder);

/* Leaves out the actors that `seen_in` cannot show, unless that is NULL. */
void mk_scene_builder_fill(MkSceneBuilder *builder, const MkPose *whole, const MkFrame *seen_in,
                           bool with_lines, MkDrawList *list);

/* Evenly spaced instants, the ends included. */
typedef struct MkTimes {
    double from, to;
    size_t count;
} MkTimes;

/* Settles a camera that holds all that is drawn at those times. It leaves the list in no particular
 * state. */
MkCamera mk_scene_builder_aim(MkSceneBuilder *builder, MkCameraRequest request, const MkPose *whole,
                              MkTimes times, MkSize size, float margin, MkDrawList *list);

/* What becomes of a settled camera at that time. */
MkCamera mk_scene_builder_camera(MkSceneBuilder *builder, MkCamera settled, const MkPose *whole,
                                 MkFollow follow);

/* Follows the part with this number, from as far as the camera is now. */
MkFollow mk_scene_builder_follow_part(MkSceneBuilder *builder, uint32_t id, const MkCamera *camera,
                                      const MkPose *whole);
