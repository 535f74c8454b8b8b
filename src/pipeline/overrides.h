/* Applies the user's pose and camera settings on top of those of a puppet, a stage or a clip. */
#pragma once

#include "pipeline/settings.h"

/* Applies the pose file, the assignments, the time and the camera settings, in that order, to the
 * pose and the camera request. Whatever they do not mention keeps its value. */
bool mk_apply_overrides(const MkShotSettings *settings, const MkRig *rig, MkPose *pose,
                        MkCameraRequest *request, MkDiag *diag);
/* Removes from a clip the channels and the camera that the settings override. */
void mk_clip_apply_overrides(MkClip *clip, const MkShotSettings *settings);
