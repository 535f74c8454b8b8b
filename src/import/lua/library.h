/* The subset of Lua's standard library that scripts may use. The functions that are written in Lua
 * are in prelude.lua. */
#pragma once

#include "import/lua/sandbox.h"

void mk_library_open(lua_State *lua);

/* Compiles the text, and pushes the function or an error message. Returns Lua's status code. */
int mk_library_compile(lua_State *lua, const char *path, const MkBuffer *text);
