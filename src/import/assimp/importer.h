/* Calls assimp, in the child process. */
#pragma once

#include "base/child.h"
#include "import/assets/model_source.h"

typedef struct MkAssimpInput {
    MkModel *model;
    const MkModelSource *source;
    bool is_collada; /* or else it is FBX */
} MkAssimpInput;

/* Takes an MkAssimpInput, and replies with binary glTF. */
MkChildTask mk_assimp_convert;
