#include "script/sandbox.h"

#include "base/child.h"
#include "base/source.h"
#include "script/errors.h"
#include "script/library.h"

#include <string.h>

enum {
    INSTRUCTIONS_PER_CHECK = 20000,
    MALLOC_OVERHEAD = 24,
    FRAMES_SEARCHED = 64,
    /* A blueprint is copied to be sent, and again when it arrives. */
    BLUEPRINT_COPIES = 2,
};

MkWhere mk_sandbox_where(lua_State *lua, size_t *file) {
    const MkSandbox *sandbox = mk_sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; level < FRAMES_SEARCHED && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        for (size_t i = 0; frame.source[0] == '@' && i < sandbox->files.count; i++) {
            if (strcmp(sandbox->files.items[i], frame.source + 1) != 0)
                continue;
            if (file)
                *file = i;
            return (MkWhere){.file = sandbox->files.items[i], .line = frame.currentline};
        }
    }
    if (file)
        *file = 0;
    return MK_IN_FILE(sandbox->path);
}

static bool fits(const MkSandbox *sandbox, size_t more) {
    const size_t limit = (size_t)sandbox->options->memory_mib * MK_MIB;
    const size_t sent =
        mk_blueprint_size(&sandbox->blueprint) + sandbox->joint_ranges.count * sizeof(MkRange);
    const size_t built = sent * BLUEPRINT_COPIES + sandbox->older_transforms.count * sizeof(mat4s);
    return more <= limit && sandbox->allocated + built <= limit - more;
}

static _Noreturn void stop_for_memory(const MkSandbox *sandbox, MkWhere where) {
    mk_fail(sandbox->diag, "script-memory", where,
            "the script needs more than %d MiB of memory" MK_CURE
            "look for a loop that never ends, or raise the limit with --script-memory",
            sandbox->options->memory_mib);
    mk_child_give_up(sandbox->diag);
}

static void stop_if_refused(const MkSandbox *sandbox) {
    if (sandbox->refused)
        stop_for_memory(sandbox, sandbox->refused_at);
}

void mk_sandbox_check_memory(lua_State *lua) {
    const MkSandbox *sandbox = mk_sandbox_of(lua);
    if (!fits(sandbox, 0))
        lua_gc(lua, LUA_GCCOLLECT, 0);
    if (!fits(sandbox, 0))
        stop_for_memory(sandbox, mk_sandbox_where(lua, NULL));
}

/* Lua answers a refusal by collecting garbage and asking again, so only a second one is final. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    MkSandbox *sandbox = context;
    const size_t held = block ? old_size + MALLOC_OVERHEAD : 0;
    const size_t wanted = size > 0 ? size + MALLOC_OVERHEAD : 0;
    if (wanted > held && !fits(sandbox, wanted - held)) {
        stop_if_refused(sandbox);
        sandbox->refused = size;
        sandbox->refused_at =
            sandbox->lua ? mk_sandbox_where(sandbox->lua, NULL) : MK_IN_FILE(sandbox->path);
        return NULL;
    }
    if (size == sandbox->refused)
        sandbox->refused = 0;
    sandbox->allocated += wanted - held;
    if (size == 0) {
        free(block);
        return NULL;
    }
    void *moved = realloc(block, size);
    if (!moved) {
        mk_fail_memory(sandbox->diag);
        mk_child_give_up(sandbox->diag);
    }
    return moved;
}

static void check_limits(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    const MkSandbox *sandbox = mk_sandbox_of(lua);
    stop_if_refused(sandbox);
    if (mk_clock_now() > sandbox->deadline) {
        mk_report_overtime(mk_sandbox_where(lua, NULL), sandbox->options, sandbox->diag);
        mk_child_give_up(sandbox->diag);
    }
}

/* Takes `open` and `take_result`. */
static int run_protected(lua_State *lua) {
    const MkSandbox *sandbox = mk_sandbox_of(lua);
    mk_library_open(lua);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 0);
    if (mk_library_compile(lua, sandbox->path, sandbox->text) != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 1);
    lua_call(lua, 1, 0);
    return 0;
}

static bool list_folders(MkSandbox *sandbox) {
    sandbox->folder = mk_path_folder(sandbox->path);
    bool ok = mk_strings_add(&sandbox->files, sandbox->path, &sandbox->arena, sandbox->diag);
    if (ok && mk_source_is_on_disk(sandbox->path))
        ok =
            mk_strings_add(&sandbox->folders, sandbox->folder.text, &sandbox->arena, sandbox->diag);
    for (size_t i = 0; ok && i < sandbox->options->lua_paths.count; i++)
        ok = mk_strings_add(&sandbox->folders, sandbox->options->lua_paths.items[i],
                            &sandbox->arena, sandbox->diag);
    return ok;
}

bool mk_sandbox_run(MkSandbox *sandbox, lua_CFunction open, lua_CFunction take_result) {
    sandbox->deadline = mk_clock_now() + sandbox->options->seconds;
    if (!list_folders(sandbox))
        return false;
    lua_State *lua = lua_newstate(allocate, sandbox);
    if (!lua)
        return mk_fail_memory(sandbox->diag);
    *(MkSandbox **)lua_getextraspace(lua) = sandbox;
    sandbox->lua = lua;
    lua_sethook(lua, check_limits, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);

    lua_pushcfunction(lua, mk_report_lua_error);
    lua_pushcfunction(lua, run_protected);
    lua_pushcfunction(lua, open);
    lua_pushcfunction(lua, take_result);
    const int status = lua_pcall(lua, 2, 0, 1);
    stop_if_refused(sandbox);
    if (status != LUA_OK) {
        /* Some errors, such as one in a finaliser, pass the handler by. */
        if (mk_diag_may_go_on(sandbox->diag))
            mk_report_lua_error(lua);
        return false;
    }
    lua_close(lua); /* runs the finalisers, which are part of the script */
    return true;    /* the rest goes with the process */
}
