/* Applies the pose and camera settings to what a puppet, a stage or a clip says for itself. */
#pragma once

#include "pipeline/settings.h"

/* Reads the pose file, the assignments, the time and the camera, in that order, over what the pose
 * and the request hold already. */
bool mk_apply_overrides(const MkShotSettings *settings, const MkRig *rig, MkPose *pose,
                        MkCameraRequest *request, MkDiag *diag);
/* Takes from a clip whatever the settings overrule. */
void mk_clip_apply_overrides(MkClip *clip, const MkShotSettings *settings);
