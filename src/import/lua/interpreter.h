/* Runs a script in a sandbox, within the present process. */
#pragma once

#include "import/lua/sandbox.h"

/* Calls `open`, runs the script, and calls `take_result` with what it returned. */
bool mk_sandbox_run(MkSandbox *sandbox, lua_CFunction open, lua_CFunction take_result);
