/* The list of back ends, and the choice among them. An attempt is a choice that names one back end
 * and one device. */
#pragma once

#include "render/renderer.h"

/* In the order of MkBackend, then NULL. */
extern const char *const mk_backend_names[];

/* Opens the first that works of what the choice allows. If none does, it reports each attempt. */
MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag);
/* Makes one attempt, and says in `problem` why it failed. */
MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem);

enum { MK_MOST_ATTEMPTS = 66 };

/* Lists what a choice allows, in order of preference. */
size_t mk_backends_list_attempts(MkBackendChoice choice,
                                 MkBackendChoice attempts[MK_MOST_ATTEMPTS]);
/* Fails if EGL can list its devices, and this one is not among them. */
bool mk_backends_check_device(int device, MkDiag *diag);
/* Asks renderers that are opened later, here or in a child process, to start no threads. */
void mk_backends_use_one_thread(void);
/* Returns a name such as "egl device 0". */
MkPhrase mk_attempt_name(MkBackendChoice attempt);
/* Says what to install for a back end. */
const char *mk_backend_cure(MkBackend backend);
