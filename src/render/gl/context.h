/* An OpenGL context: either one of our own, which needs no display, or a window's. */
#pragma once

#include "render/gl/driver.h"

/* It must not move while it is open. */
typedef struct MkContext {
    MkGl gl;
    MkDriver driver;
} MkContext;

/* Each fills a zeroed context, and leaves it current. The first says in `problem` why it failed. */
bool mk_context_open(MkContext *context, MkBackendChoice attempt, MkPhrase *problem);
/* Uses the current context of a window, which remains the window's to destroy. */
bool mk_context_borrow(MkContext *context, MkFunctionFinder find, MkDiag *diag);
void mk_context_close(MkContext *context);

/* Asks Mesa's software driver to start no threads, unless the user has chosen a number. */
void mk_gl_use_one_thread(void);
