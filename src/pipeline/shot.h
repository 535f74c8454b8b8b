/* A puppet or a stage, posed and with its camera chosen, as the options say. */
#pragma once

#include "pipeline/options/options.h"
#include "scene/camera_plan.h"

/* Zero holds nothing, and may be freed. */
typedef struct MkShot {
    MkWorld *world;
    const MkRig *rig; /* the world's */
    MkPose pose;      /* of that rig, with the time */
    MkSceneBuilder builder;
    MkCameraPlan camera;
    MkCameraRequest request;
} MkShot;

/* Loads the puppet, applies --pose and --set, and reads the camera. Free it whatever the result. */
bool mk_shot_load(MkShot *shot, const char *puppet, const MkOptions *options, MkDiag *diag);
/* The first half of that: the world and all that hangs on it, with the rest pose. */
bool mk_shot_load_world(MkShot *shot, const char *puppet, const MkOptions *options, MkDiag *diag);
void mk_shot_free(MkShot *shot);

/* Turns a request for `auto` into another. It goes by the rest pose, so that a puppet does not
 * change cameras from one pose to the next. */
bool mk_shot_settle_auto(MkShot *shot, MkSize size, MkDiag *diag);

/* Settles the camera for the present pose, and leaves the draw list showing that pose. */
bool mk_shot_aim(MkShot *shot, MkSize size, float margin, MkCamera *camera, MkDiag *diag);

/* The same for several times. It leaves the list in no particular state, and the camera as
 * mk_scene_builder_camera takes it. */
bool mk_shot_aim_over(MkShot *shot, MkTimes times, MkSize size, float margin, MkCamera *camera,
                      MkDiag *diag);

/* Sets the frame's camera for the present pose, and fills the list to suit. */
void mk_shot_frame(MkShot *shot, MkCamera settled, MkFrame *frame);

/* With the world's own background, unless the options choose one. */
MkStyle mk_shot_style(const MkShot *shot, const MkOptions *options, MkLook usual);

/* Takes from a clip what --set and --in-place overrule. */
void mk_clip_apply_overrides(MkClip *clip, const MkOptions *options);
