/* Works out the GL state and the instance data that a draw call needs. */
#pragma once

#include "render/gl/batches.h"

/* This is an MkDrawHandler, whose context is the MkBatches that the call is added to. */
bool mk_gl_add_call(void *context, const MkDrawCall *call, MkDiag *diag);
