/* Reads and writes pose documents. */
#pragma once

#include "documents/pose/camera_file.h"
#include "rig/partial_pose.h"

/* Holds what a pose document gives besides the pose. */
typedef struct MkPoseExtras {
    const char *name; /* points into the document, or NULL */
    bool has_camera;
    MkCameraRequest camera;
} MkPoseExtras;

/* Changes only the members of the pose that the document gives. */
bool mk_pose_read(const MkValue *document, const MkRig *rig, MkPose *pose, MkPoseExtras *extras);

/* Does the same, and records which members were given. Degrees of freedom that were not set before
 * are also added to `dofs`. The caller must check the document's keys. */
bool mk_partial_pose_read(const MkValue *document, MkPartialPose *partial, MkIndexArray *dofs,
                          MkPoseExtras *extras);

/* An assignment is "KEY=VALUE" or "KEY.AXIS=VALUE", as --set takes it. */
bool mk_assignment_parse(const char *assignment, const MkRig *rig, MkWhere where, MkDofSpan *dofs,
                         double *value, MkDiag *diag);
bool mk_pose_assign(MkStrings assignments, const MkRig *rig, MkPose *pose, MkDiag *diag);

/* Returns a document that lists every degree of freedom. `camera` may be NULL. */
json_t *mk_pose_to_json(const MkRig *rig, const MkPose *pose, const MkCamera *camera);

/* Says how to read a file of many poses, and where to send them. */
typedef struct MkPoseReader {
    const MkRig *rig;
    const MkPose *base; /* gives whatever a pose leaves out */
    const MkScriptOptions *script;
    /* Is called with each pose in turn. `name` may be empty. */
    bool (*handle_pose)(void *context, MkPose *pose, const char *name, MkDiag *diag);
    void *context;
    MkDiag *diag;
} MkPoseReader;

/* Passes a pose to the reader's handler. A name past the limit is shortened, with a warning. */
bool mk_pose_reader_deliver(const MkPoseReader *reader, MkPose *pose, const char *name,
                            MkWhere where);
