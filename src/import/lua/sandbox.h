/* A Lua state that reaches nothing of the machine. It lives in a child process, which it ends on
 * the spot when a limit is passed, so that no pcall can catch that. */
#pragma once

#include "base/limits.h"
#include "base/path.h"
#include "import/lua/options.h"
#include "rig/blueprint.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct MkSandbox {
    /* Set by the caller. */
    const char *path;
    const MkBuffer *text;
    const MkScriptOptions *options;
    MkBuffer *reply;
    MkDiag *diag;

    lua_State *lua;
    double deadline;
    size_t allocated;
    size_t refused; /* the size of an allocation that broke the limit and is not made good */
    MkWhere refused_at;
    size_t printed;
    size_t warnings;
    MkPath folder;
    MkArena arena;
    MkStrings folders; /* that files may be loaded from */
    MkStrings files;   /* that have been loaded, the script first */

    /* What `gr` builds. */
    MkBlueprint blueprint;
    MkIndexArray file_offsets;        /* where the blueprint holds each of `files` */
    MK_ARRAY(mat4s) older_transforms; /* each node's, should the dialect turn out to be the older */
    /* Three for each joint. They become degrees of freedom only when the script ends, because those
     * take twice the memory. */
    MK_ARRAY(MkRange) joint_ranges;
    bool called_mesh, called_sphere;
    MkPhrase missed_name; /* the last that was looked up in vain in `gr` or on a node */
    MkPhrase missed_cure;
    MkPhrase raised_cause, raised_cure; /* of the last error that we raised */
} MkSandbox;

static inline MkSandbox *mk_sandbox_of(lua_State *lua) {
    return *(MkSandbox **)lua_getextraspace(lua);
}

/* The innermost running line of the user's own files. `file`, unless NULL, gets its index in
 * `files`. */
MkWhere mk_sandbox_where(lua_State *lua, size_t *file);

/* Ends the process if the script and what it has built pass the memory limit. */
void mk_sandbox_check_memory(lua_State *lua);

/* This is Lua's allocator, which refuses whatever would pass the limit. Its context is the sandbox.
 */
void *mk_sandbox_allocate(void *context, void *block, size_t old_size, size_t size);
/* Ends the process if an allocation was refused, and collecting garbage has not made room for it.
 */
void mk_sandbox_stop_if_refused(const MkSandbox *sandbox);
