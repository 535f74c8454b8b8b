/* Tells Lua from other text, without running it. */
#pragma once

#include <stdbool.h>

bool mk_lua_compiles(const char *text);
