/* Looks through the cameras that come with a model. */
#pragma once

#include "rig/pose.h"

/* Finds a camera by its key, by a number such as "#0", or by its node's name. Returns NULL if there
 * is none. */
const MkOwnCamera *mk_rig_find_camera(const MkRig *rig, const char *text);

/* Returns a request for the camera as it stands in a pose. */
MkCameraRequest mk_own_camera_request(const MkRig *rig, const MkOwnCamera *own, const MkPose *pose);

/* Moves a camera to where the node is in a pose. It keeps its lens, and its distance from its
 * target. */
MkCamera mk_camera_on_node(MkCamera camera, const MkRig *rig, uint32_t node, const MkPose *pose);
