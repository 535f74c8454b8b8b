/* Lua's mathematics, with the same bits on every machine. */
#pragma once

#include <lua.h>

/* Replaces the functions of the table `math` whose results would depend on the C library. */
void mk_maths_calls_open(lua_State *lua);
