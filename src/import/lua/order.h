/* Iterates over a table's keys in a fixed order: numbers, strings, booleans, and then the rest.
 * Lua's own order depends on a hash seed that changes on each run. */
#pragma once

#include <lua.h>

/* Sets the globals `pairs` and `next`. */
void mk_order_open(lua_State *lua);

/* Pushes a sorted list of the table's keys. The list is cached, so the caller must not change
 * it. */
void mk_push_sorted_keys(lua_State *lua, int table);
