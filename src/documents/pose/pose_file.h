/* Pose documents. */
#pragma once

#include "documents/pose/camera_file.h"
#include "rig/partial_pose.h"

/* What a pose document holds besides the pose. */
typedef struct MkPoseExtras {
    const char *name; /* points into the document, or NULL */
    bool has_camera;
    MkCameraRequest camera;
} MkPoseExtras;

/* Changes what the document names, and leaves the rest of the pose alone. */
bool mk_pose_read(const MkValue *document, const MkRig *rig, MkPose *pose, MkPoseExtras *extras);

/* The same, but it also notes what was named, and leaves the check of the keys to the caller. */
bool mk_partial_pose_read(const MkValue *document, MkPartialPose *partial, MkPoseExtras *extras);

/* An assignment is "KEY=VALUE" or "KEY.AXIS=VALUE", as --set takes it. */
bool mk_assignment_parse(const char *assignment, const MkRig *rig, MkWhere where, uint32_t *dof,
                         double *value, MkDiag *diag);
bool mk_pose_assign(MkStrings assignments, const MkRig *rig, MkPose *pose, MkDiag *diag);

/* Spells out every degree of freedom. `camera` may be NULL. */
json_t *mk_pose_to_json(const MkRig *rig, const MkPose *pose, const MkCamera *camera);

/* Where the poses go that a file with many of them holds. */
typedef struct MkPoseReader {
    const MkRig *rig;
    const MkPose *base; /* gives whatever a pose leaves out */
    const MkScriptOptions *script;
    /* Gets each pose in turn. `name` may be empty. */
    bool (*take)(void *context, MkPose *pose, const char *name, MkDiag *diag);
    void *context;
    MkDiag *diag;
} MkPoseReader;
