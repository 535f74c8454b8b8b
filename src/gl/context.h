/* An OpenGL context that needs no display. Use one at a time, on one thread, and do not fork a
 * process that will draw after opening one. */
#pragma once

#include "gl/driver.h"
#include "scene/backend.h"

typedef struct MkContext {
    MkGl gl;
    MkDriver driver;
    MkBackendChoice opened;
    MkPhrase renderer, version; /* as the driver names them */
} MkContext;

/* Takes the first that works of what the choice allows. If none does, lists each attempt. */
MkContext *mk_context_open(MkBackendChoice choice, MkDiag *diag);
void mk_context_close(MkContext *context);

/* The current context of a window, which stays the window's to destroy. */
MkContext *mk_context_borrow(MkFunctionFinder find, MkDiag *diag);

enum { MK_MOST_ATTEMPTS = 66 };

/* What a choice allows, in order of preference. Each names one back end and device. */
size_t mk_context_list_attempts(MkBackendChoice choice, MkBackendChoice attempts[MK_MOST_ATTEMPTS]);

/* Fails if EGL lists its devices, and this is not among them. */
bool mk_context_check_device(int device, MkDiag *diag);

/* One attempt, which says in `problem` why it failed. */
MkContext *mk_context_try(MkBackendChoice attempt, MkPhrase *problem);

/* Of an attempt's back end, which is never automatic. */
const char *mk_backend_name(MkBackend backend);

/* "egl device 0" */
MkPhrase mk_attempt_name(MkBackendChoice attempt);

/* What to install for a back end. */
const char *mk_backend_cure(MkBackend backend);
