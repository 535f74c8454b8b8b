/* Lists the back ends and chooses among them. An attempt is an MkBackendChoice that names exactly
 * one back end and one device. */
#pragma once

#include "render/renderer.h"

/* The names are in the order of MkBackend, followed by NULL. */
extern const char *const mk_backend_names[];

/* Opens the first back end that the choice allows and that works. If none does, it reports why each
 * attempt failed, and returns NULL. */
MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag);
/* Makes one attempt. On failure it returns NULL, and `problem` says why. */
MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem);

enum { MK_MAX_ATTEMPTS = 66 };

/* Lists the attempts that a choice allows, in order of preference, and returns their count. */
size_t mk_backends_list_attempts(MkBackendChoice choice, MkBackendChoice attempts[MK_MAX_ATTEMPTS]);
/* Fails if EGL can list its devices, and this one is not among them. */
bool mk_backends_check_device(int device, MkDiag *diag);
/* Asks renderers that are opened later, here or in a child process, to start no threads. */
void mk_backends_use_one_thread(void);
/* Returns a name such as "egl device 0". */
MkPhrase mk_attempt_name(MkBackendChoice attempt);
/* Returns advice on what to install for a back end. */
const char *mk_backend_cure(MkBackend backend);
