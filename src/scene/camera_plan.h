/* What the camera does over time: it stands still, follows a node, or is moved by a clip. In each
 * call, `whole` is the pose of the world's own rig, which also gives the time. */
#pragma once

#include "scene/framing.h"
#include "scene/scene_builder.h"

/* The camera keeps its direction, and looks at the node from this far. */
typedef struct MkFollow {
    MkNodeRef node; /* has no actor if nothing is followed */
    float distance;
} MkFollow;

/* The caller may set the node to follow and the clip. mk_camera_plan_fit sets the rest. */
typedef struct MkCameraPlan {
    MkFollow follow;
    const MkClip *clip;      /* moves the camera, unless it is NULL */
    MkBoundingSphere bounds; /* what such a camera is fitted to */
    MkSize size;
    MkCamera base; /* the camera before a clip or a followed node moves it */
} MkCameraPlan;

/* Evenly spaced instants, the ends included. */
typedef struct MkTimes {
    double from, to;
    size_t count;
} MkTimes;

/* Chooses whatever the request leaves open, so that all that is drawn at those times is in view. It
 * leaves the builder's scene in no particular state. */
void mk_camera_plan_fit(MkCameraPlan *plan, MkSceneBuilder *builder, MkCameraRequest request,
                        const MkPose *whole, MkTimes times, MkSize size, float margin);
/* Returns the camera at the pose's time. `follow` is the plan's own, unless a user has changed it.
 */
MkCamera mk_camera_plan_at(const MkCameraPlan *plan, MkSceneBuilder *builder, const MkPose *whole,
                           MkFollow follow);
/* Follows the part with this number, from as far away as the camera is now. */
MkFollow mk_follow_part(MkSceneBuilder *builder, uint32_t id, const MkCamera *camera,
                        const MkPose *whole);
