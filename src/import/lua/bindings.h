/* The `gr` table, whose calls fill the sandbox's blueprint. */
#pragma once

#include "import/lua/sandbox.h"

int mk_bindings_open(lua_State *lua);

/* Takes the script's result as the root, and packs the blueprint into the reply. */
int mk_bindings_take_root(lua_State *lua);

/* The same, or for a table with actors its JSON text. */
int mk_bindings_take_root_or_stage(lua_State *lua);
