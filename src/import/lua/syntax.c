#include "import/lua/syntax.h"

#include <lauxlib.h>
#include <string.h>

bool mk_lua_compiles(const char *text) {
    /* A script's first line may be such as "#!/usr/bin/env manikin". */
    text += text[0] == '#' ? strcspn(text, "\n") : 0;
    lua_State *lua = luaL_newstate();
    if (!lua)
        return false;
    const bool compiles = luaL_loadbufferx(lua, text, strlen(text), "", "t") == LUA_OK;
    lua_close(lua);
    return compiles;
}
