/* The part of Lua's standard library that scripts get. prelude.lua holds the half written in Lua.
 */
#pragma once

#include "import/lua/sandbox.h"

void mk_library_open(lua_State *lua);

/* Pushes the compiled text, or an error message. Returns Lua's status. */
int mk_library_compile(lua_State *lua, const char *path, const MkBuffer *text);
