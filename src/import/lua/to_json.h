/* Documents written in Lua become JSON, so that each schema has one reader. */
#pragma once

#include "import/lua/sandbox.h"

/* Writes the script's result into the sandbox's reply as JSON text. */
int mk_take_json(lua_State *lua);
