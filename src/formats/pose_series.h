/* Many poses: from a file of any kind that holds them, or from a folder of such files. */
#pragma once

#include "base/text_reader.h"
#include "rig/pose.h"
#include "script/script.h"

typedef struct MkPoseReader {
    const MkRig *rig;
    const MkPose *base; /* gives whatever a pose leaves out */
    const MkScriptOptions *script;
    /* Gets each pose in turn. `name` may be empty. */
    bool (*take)(void *context, MkPose *pose, const char *name, MkDiag *diag);
    void *context;
    MkDiag *diag;
} MkPoseReader;

/* A source without a pose is an error. */
bool mk_poses_read(const MkPoseReader *reader, const char *path);
