/* Lists the back ends and chooses among them. An attempt is an MkBackendChoice that names exactly
 * one back end and one device. */
#pragma once

#include "base/array.h"
#include "render/renderer.h"

/* The names are in the order of MkBackend, followed by NULL. */
extern const char *const mk_backend_names[];

/* Opens the first back end that the choice allows and that works. If none does, it reports why each
 * attempt failed, and returns NULL. */
MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag);
/* Makes one attempt. On failure it returns NULL, and `problem` says why. */
MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem);

typedef MK_ARRAY(MkBackendChoice) MkAttempts;

/* Appends the attempts that a choice allows, in order of preference. Finding devices loads their
 * drivers; without `finds_devices`, a device is listed only if the choice names it. */
void mk_backends_list_attempts(MkBackendChoice choice, bool finds_devices, MkAttempts *attempts);
/* Fails if the choice names a device that its back end is known to lack. */
bool mk_backends_check_device(MkBackendChoice choice, MkDiag *diag);
/* Asks renderers that are opened later, here or in a child process, to start no threads. */
void mk_backends_use_one_thread(void);
/* Returns a name such as "egl device 0". */
MkPhrase mk_attempt_name(MkBackendChoice attempt);
/* Returns advice on what to check and what to install when nothing that a choice allows works. */
MkPhrase mk_backend_cure(MkBackendChoice choice);
