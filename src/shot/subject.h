/* A puppet, posed and with its camera chosen, as the options say. */
#pragma once

#include "options/options.h"
#include "scene/frame.h"

/* Zero holds nothing, and may be freed. */
typedef struct MkSubject {
    MkRig *rig;
    MkPose pose;
    MkDrawList list;
    MkCameraRequest request;
} MkSubject;

/* Loads the puppet, applies --pose and --set, and reads the camera. Free it whatever the result. */
bool mk_subject_load(MkSubject *subject, const char *puppet, const MkOptions *options,
                     MkDiag *diag);
void mk_subject_free(MkSubject *subject);

/* Turns a request for `auto` into another. It goes by the rest pose, so that a puppet does not
 * change cameras from one pose to the next. */
bool mk_subject_settle_auto(MkSubject *subject, MkSize size, MkDiag *diag);

/* Settles the camera for the present pose, and leaves the draw list showing that pose. */
bool mk_subject_aim(MkSubject *subject, MkSize size, float margin, MkCamera *camera, MkDiag *diag);

/* Applies each --set. */
bool mk_apply_assignments(const MkOptions *options, const MkRig *rig, MkPose *pose, MkDiag *diag);
