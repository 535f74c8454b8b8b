/* Runs a script in a sandbox, within the current process. */
#pragma once

#include "import/lua/sandbox.h"

/* Calls `open` to install the bindings, runs the script, and passes its result to `take_result`. */
bool mk_sandbox_run(MkSandbox *sandbox, lua_CFunction open, lua_CFunction take_result);
