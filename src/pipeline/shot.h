/* The one way from settings to a picture, for every command, and for a lone puppet and a stage
 * alike:
 *
 *   mk_shot_load      reads the world, the pose and the camera that is asked for
 *   mk_shot_aim       chooses whatever that request leaves open
 *   mk_shot_compose   poses the scene for one view
 *   mk_shot_draw      paints it
 *
 * The last two are repeated for each picture of a film, a sheet or a session. */
#pragma once

#include "image/text_panel.h"
#include "pipeline/settings.h"
#include "render/painting/painter.h"
#include "scene/camera_plan.h"

/* What differs between commands, wherever the settings are silent. */
typedef struct MkShotDefaults {
    MkLook look;
    bool fits_camera;        /* even if the course's camera would show the puppet */
    bool ignores_background; /* that a script or a stage sets */
} MkShotDefaults;

/* For single pictures and sessions, which should look as the course's program does. */
#define MK_COURSE_DEFAULTS ((MkShotDefaults){.look = MK_LOOK_COURSE})
/* For films and sheets. */
#define MK_STUDIO_DEFAULTS ((MkShotDefaults){.look = MK_LOOK_STUDIO, .fits_camera = true})

/* All that may change from one picture of a shot to the next. */
typedef struct MkShotView {
    const MkPose *pose; /* of the world's own rig, with the time */
    MkCamera camera;
    MkSize size;
    MkStyle style;
    bool hides_lines;  /* arcs and orbits */
    bool keeps_unseen; /* actors out of view stay in the scene, for a caller that describes them all
                        */
    const bool *selected;      /* a flag for each joint whose parts are highlighted; or NULL */
    const MkTextPanel *status; /* is written in the top left corner; or NULL */
} MkShotView;

/* A zeroed shot holds nothing, and may be freed. */
typedef struct MkShot {
    MkWorld *world;
    const MkRig *rig; /* the world's */
    MkPose pose;      /* the one that the settings give */
    MkSize size;
    MkStyle style;
    bool has_caption;
    MkCameraRequest request;
    MkCameraPlan camera;
    MkSceneBuilder builder;

    /* These are of the view that was last composed. */
    MkFrame frame;
    double time;
    const MkTextPanel *status;
} MkShot;

/* Free the shot whatever the result. */
bool mk_shot_load(MkShot *shot, const char *path, const MkShotSettings *settings,
                  MkShotDefaults defaults, MkDiag *diag);
/* The first half of that, which leaves the rest pose and reads neither a pose nor a camera file. */
bool mk_shot_load_world(MkShot *shot, const char *path, const MkShotSettings *settings,
                        MkShotDefaults defaults, MkDiag *diag);
void mk_shot_free(MkShot *shot);

/* Turns a request for the `auto` camera into a definite one. It goes by the rest pose, so that a
 * puppet does not change cameras from one pose to the next. */
bool mk_shot_resolve_auto_camera(MkShot *shot, MkDiag *diag);
/* Plans a camera that holds the shot at all those times. `margin` is as in scene/framing.h. */
bool mk_shot_aim(MkShot *shot, MkTimes times, float margin, MkDiag *diag);

static inline MkTimes mk_shot_instant(const MkShot *shot) {
    return (MkTimes){shot->pose.time, shot->pose.time, 1};
}

/* Returns the shot's own view of a pose, through the planned camera. */
MkShotView mk_shot_view(MkShot *shot, const MkPose *pose);
/* The frame, and the scene that it shows, last until the shot is composed or aimed again. */
MkFrame mk_shot_compose(MkShot *shot, const MkShotView *view);
/* Draws one pass of what was last composed. The view's status text must still exist. */
bool mk_shot_draw(const MkShot *shot, MkPass pass, MkPainter *painter, MkImage *image,
                  MkDiag *diag);

static inline const MkPosedScene *mk_shot_scene(const MkShot *shot) {
    return &shot->builder.scene;
}
