/* Lists the back ends and chooses among them. An attempt is an MkBackendChoice that names exactly
 * one back end and one device. */
#pragma once

#include "base/array.h"
#include "render/renderer.h"

/* The names are in the order of MkBackend, followed by NULL. */
extern const char *const mk_backend_names[];

/* Opens the first back end that the choice allows and that works, with a note if `auto` has to do
 * without OpenGL. If none works, it reports why each attempt failed, and returns NULL. */
MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag);
/* Tries only the choice's OpenGL back ends, and reports nothing. */
MkRenderer *mk_renderer_try_gl(MkBackendChoice choice);
/* Makes one attempt. On failure it returns NULL, and `problem` says why. */
MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem);

/* Says that `auto` has fallen back on the CPU back end. Each worker that falls back says so, and
 * the note's code lets the front end show only the first. */
void mk_backends_note_fallback(MkDiag *diag);
#define MK_FALLBACK_CODE "cpu-fallback"

/* Returns whether opening this back end may load an OpenGL driver. */
bool mk_backend_uses_gl(MkBackend backend);

typedef MK_ARRAY(MkBackendChoice) MkAttempts;

/* Appends the attempts that a choice allows, in order of preference. Finding devices loads their
 * drivers; without `finds_devices`, a device is listed only if the choice names it. */
void mk_backends_list_attempts(MkBackendChoice choice, bool finds_devices, MkAttempts *attempts);
/* Fails if the choice names a device that its back end is known to lack. */
bool mk_backends_check_device(MkBackendChoice choice, MkDiag *diag);
/* Asks renderers that are opened later, here or in a child process, to start no threads. */
void mk_backends_use_one_thread(void);

/* Loads the driver that the choice will try first, without starting it. Any thread may do this. */
void mk_backends_preload(MkBackendChoice choice);

/* Returns a name such as "egl device 0". */
MkPhrase mk_attempt_name(MkBackendChoice attempt);
/* When nothing that a choice allows works, these say so, and what to check and to install. */
const char *mk_backend_failure(MkBackendChoice choice);
MkPhrase mk_backend_cure(MkBackendChoice choice);
