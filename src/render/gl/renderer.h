/* This is the OpenGL back end. It draws into a framebuffer of its own. */
#pragma once

#include "render/cpu/culling.h"
#include "render/gl/functions.h"

/* Opens a context through EGL or OSMesa, or says in `problem` why it cannot. */
MkRenderer *mk_gl_renderer_open(MkBackendChoice attempt, MkPhrase *problem);
/* Uses a window's current context. */
MkRenderer *mk_gl_renderer_borrow(MkFunctionFinder find, MkDiag *diag);

/* Returns where the renderer keeps its way of culling, which is NULL on a GPU. Tests replace it, to
 * check that it changes no pixel. */
MkTriangleCuller **mk_gl_renderer_culler(MkRenderer *renderer);
