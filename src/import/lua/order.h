/* A fixed order for the keys of a table: numbers, strings, booleans, and then the rest. Lua's own
 * follows a hash seed that changes on each run. */
#pragma once

#include <lua.h>

/* Sets the globals `pairs` and `next`. */
void mk_order_open(lua_State *lua);

/* Pushes a list of the table's keys, which must not be changed. */
void mk_push_sorted_keys(lua_State *lua, int table);
