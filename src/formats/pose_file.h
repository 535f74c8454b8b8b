/* Pose documents. */
#pragma once

#include "formats/camera_file.h"
#include "rig/pose.h"

/* What a pose document holds besides the pose. */
typedef struct MkPoseExtras {
    const char *name; /* points into the document, or NULL */
    bool has_camera;
    MkCameraRequest camera;
} MkPoseExtras;

/* Changes what the document names, and leaves the rest of the pose alone. */
bool mk_pose_read(const MkValue *document, const MkRig *rig, MkPose *pose, MkPoseExtras *extras);

/* The same, for an object whose keys the caller has checked. */
bool mk_pose_read_members(const MkValue *document, const MkRig *rig, MkPose *pose,
                          MkPoseExtras *extras);

/* Applies "KEY[.AXIS]=DEGREES". */
bool mk_pose_assign(const char *assignment, const MkRig *rig, MkPose *pose, MkWhere where,
                    MkDiag *diag);

/* Spells out every axis of every joint. `camera` may be NULL. */
json_t *mk_pose_to_json(const MkRig *rig, const MkPose *pose, const MkCamera *camera);
