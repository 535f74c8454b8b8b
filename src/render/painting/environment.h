/* Keeps a mistyped variable in the environment from crashing a driver, or from stopping it. */
#pragma once

#include "render/renderer.h"

/* Removes each variable that keeps OpenGL from drawing, with a warning, and returns false if
 * warnings are errors. It costs nothing unless a risky variable is set and the choice allows
 * OpenGL. It may fork, so call it before opening a renderer; once it has succeeded, further calls
 * do nothing. */
bool mk_environment_check(MkBackendChoice choice, MkDiag *diag);
