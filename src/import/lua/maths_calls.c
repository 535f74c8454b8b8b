#include "import/lua/maths_calls.h"

#include "base/elementary.h"
#include "base/memory.h"

#include <lauxlib.h>
#include <math.h>

/* The operator ^ calls pow from inside Lua's shared library, which has no hook for it. A function
 * of the program takes the place of the C library's, for every library in the process. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((used, visibility("default"))) double pow(double x, double y) {
    return mk_pow(x, y);
}

typedef struct UnaryCall {
    const char *name;
    double (*function)(double);
} UnaryCall;

static const UnaryCall unary_calls[] = {
    {"acos", mk_acos},   {"asin", mk_asin}, {"cos", mk_cos},   {"cosh", mk_cosh}, {"exp", mk_exp},
    {"log10", mk_log10}, {"sin", mk_sin},   {"sinh", mk_sinh}, {"tan", mk_tan},   {"tanh", mk_tanh},
};

/* The upvalue is an index into unary_calls. */
static int call_unary(lua_State *lua) {
    const UnaryCall *call = &unary_calls[lua_tointeger(lua, lua_upvalueindex(1))];
    lua_pushnumber(lua, call->function(luaL_checknumber(lua, 1)));
    return 1;
}

static int call_atan(lua_State *lua) {
    const double y = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, mk_atan2(y, luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int call_log(lua_State *lua) {
    const double x = luaL_checknumber(lua, 1);
    const double base = luaL_optnumber(lua, 2, M_E);
    lua_pushnumber(lua, base == M_E  ? mk_log(x)
                        : base == 2  ? mk_log2(x)
                        : base == 10 ? mk_log10(x)
                                     : mk_log(x) / mk_log(base));
    return 1;
}

void mk_maths_calls_open(lua_State *lua) {
    static const luaL_Reg other_calls[] = {
        {"atan", call_atan}, {"atan2", call_atan}, {"log", call_log}, {NULL, NULL}};
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, other_calls, 0);
    for (size_t i = 0; i < MK_COUNT(unary_calls); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, call_unary, 1);
        lua_setfield(lua, -2, unary_calls[i].name);
    }
    lua_pop(lua, 1);
}
