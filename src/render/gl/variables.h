/* Finds the environment variables that configure Mesa and EGL. Drivers answer a mistyped value with
 * a crash or a bare error number, so we have to name the variable for them. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

/* Lists, as copies of their "NAME=VALUE", the variables that could crash a driver. */
bool mk_gl_risky_variables(MkStrings *variables, MkArena *arena, MkDiag *diag);

/* Returns the start of a cure, such as "check NAME=VALUE in the environment; or ", for the
 * variables that could keep a driver from working. Returns "" if none is set. */
MkPhrase mk_gl_variables_cure(void);
