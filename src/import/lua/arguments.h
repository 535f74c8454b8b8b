/* Checks of the arguments to a call into `gr`. Each raises an error that shows the right form. */
#pragma once

#include "import/lua/sandbox.h"

#define MK_NODE_TYPE "gr.node"
#define MK_MATERIAL_TYPE "gr.material"

typedef struct MkCall {
    lua_State *lua;
    const char *form; /* "node:translate(x, y, z)" */
} MkCall;

/* Warns about arguments past the first `count`, which the course's program ignores too. */
MkCall mk_call(lua_State *lua, int count, const char *form);

/* In each, `what` is the argument's name in the form. */
_Noreturn void mk_call_reject(MkCall call, int index, const char *what, const char *wanted);
const char *mk_call_name(MkCall call, int index, const char *what);
double mk_call_number(MkCall call, int index, const char *what);
void mk_call_triple(MkCall call, int index, const char *what, double numbers[3]);

/* Nodes and materials are indices into the blueprint. */
uint32_t mk_call_handle(MkCall call, int index, const char *what, const char *type);
void mk_push_handle(lua_State *lua, size_t index, const char *type);
