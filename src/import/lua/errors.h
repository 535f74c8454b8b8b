/* Turns Lua's errors into diagnostics. */
#pragma once

#include "import/lua/sandbox.h"

/* A message handler: reports the error at the top of the stack, with its file, line and cure. */
int mk_report_lua_error(lua_State *lua);

void mk_report_overtime(MkWhere where, const MkScriptOptions *options, MkDiag *diag);

/* Raises an error at the script's line. The format may hold MK_CURE. */
_Noreturn void mk_raise(lua_State *lua, const char *format, ...) MK_PRINTF(2, 3);

/* Warns about the script's line, unless it has been warned about much already. */
void mk_script_warn(lua_State *lua, const char *code, MkPhrase message);
