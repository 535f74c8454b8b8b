/* The methods that make a node move by itself. */
#pragma once

#include "import/lua/arguments.h"

int mk_node_spin(lua_State *lua);
int mk_node_swing(lua_State *lua);
int mk_node_drift(lua_State *lua);
int mk_node_show_orbit(lua_State *lua);

/* Reads the argument at `index` as a period in seconds, which is negative to run backwards. */
double mk_call_period(MkCall call, int index);
