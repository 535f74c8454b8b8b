/* The `gr` table, whose calls fill the sandbox's blueprint. */
#pragma once

#include "import/lua/sandbox.h"

int mk_bindings_open(lua_State *lua);

/* Takes the script's result as the root node, and packs the blueprint into the sandbox's reply. */
int mk_bindings_take_root(lua_State *lua);

/* Works like mk_bindings_take_root, unless the result is a table with `actors`. That is a stage,
 * and the reply gets its JSON text. */
int mk_bindings_take_root_or_stage(lua_State *lua);
