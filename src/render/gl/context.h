/* Opens an OpenGL context that needs no display, or borrows a window's. */
#pragma once

#include "render/gl/driver.h"

/* A context must stay at the same address while it is open. */
typedef struct MkContext {
    MkGl gl;
    MkDriver driver;
} MkContext;

/* Opens a context in a zeroed struct, and makes it current. On failure, `problem` says why. */
bool mk_context_open(MkContext *context, MkBackendChoice attempt, MkPhrase *problem);
/* Fills a zeroed struct from a window's current context, which the window must still destroy. */
bool mk_context_borrow(MkContext *context, MkFunctionFinder find, MkDiag *diag);
void mk_context_close(MkContext *context);

/* Asks Mesa's software driver to start no threads, unless the user has chosen a number. */
void mk_gl_use_one_thread(void);
