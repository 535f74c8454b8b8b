#include "import/lua/library.h"

#include "base/source.h"
#include "base/text_reader.h"
#include "import/lua/errors.h"
#include "import/lua/maths_calls.h"
#include "import/lua/order.h"

#include <lualib.h>
#include <string.h>

int mk_library_compile(lua_State *lua, const char *path, const MkBuffer *text) {
    const char *code = mk_buffer_text(text);
    const size_t skipped = code[0] == '#' ? strcspn(code, "\n") : 0; /* a #! line */
    return luaL_loadbufferx(lua, code + skipped, text->size - skipped, mk_path("@%s", path).text,
                            "t");
}

static void emit_printed(MkSandbox *sandbox, const char *text) {
    const size_t size = strlen(text) + 1;
    if (sandbox->printed > MK_MAX_PRINTED_BYTES)
        return;
    sandbox->printed += size;
    if (sandbox->printed <= MK_MAX_PRINTED_BYTES)
        mk_diag_emit(sandbox->diag,
                     &(MkRecord){.severity = MK_SEVERITY_PRINTED, .code = "print", .cause = text});
    else
        mk_note(sandbox->diag, "print-limit", MK_IN_FILE(sandbox->path),
                "the script has printed %zu MiB; the rest is dropped",
                MK_MAX_PRINTED_BYTES / MK_MIB);
}

static int print(lua_State *lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    emit_printed(mk_sandbox_of(lua), lua_tostring(lua, -1));
    return 0;
}

/* Implements compile_file(name [, environment]) for the prelude. It returns a function on success,
 * nil and a message on an error, and nothing if the file is not found. A file outside the allowed
 * folders is treated as missing, so that a script cannot probe the file system. */
static int compile_file(lua_State *lua) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    const bool has_environment = !lua_isnone(lua, 2);
    for (size_t i = 0; i < sandbox->folders.count; i++) {
        const MkPath path = mk_path_join(sandbox->folders.items[i], name);
        if (!mk_path_is_file(path.text) || !mk_path_is_inside(path.text, sandbox->folders))
            continue;
        MkBuffer text = {0};
        const bool read = mk_sandbox_add_file(sandbox, path.text) &&
                          mk_text_read(path.text, MK_SOURCE_MODULE, &text,
                                       &(MkDiag){.inputs = sandbox->diag->inputs});
        lua_pushnil(lua);
        const int status = read ? mk_library_compile(lua, path.text, &text) : LUA_ERRFILE;
        mk_buffer_free(&text);
        if (!read)
            lua_pushfstring(lua, "cannot read '%s' as Lua text", path.text);
        if (status == LUA_OK && has_environment) {
            lua_pushvalue(lua, 2);
            lua_setupvalue(lua, -2, 1);
        }
        return status == LUA_OK ? 1 : 2;
    }
    return 0;
}

/* Implements raise(cause, cure) for the prelude. */
static int raise_with_cure(lua_State *lua) {
    mk_raise(lua, "%s" MK_CURE "%s", luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
}

void mk_library_open(lua_State *lua) {
    static const luaL_Reg harmless[] = {
        {"_G", luaopen_base},       {"coroutine", luaopen_coroutine}, {"table", luaopen_table},
        {"string", luaopen_string}, {"math", luaopen_math},           {"utf8", luaopen_utf8},
    };
    for (size_t i = 0; i < MK_COUNT(harmless); i++) {
        luaL_requiref(lua, harmless[i].name, harmless[i].func, true);
        lua_pop(lua, 1);
    }
    lua_register(lua, "print", print);
    mk_maths_calls_open(lua);
    mk_order_open(lua);
    /* math.random uses this generator. A new process starts with a seed of 1, so scripts get the
     * same numbers as in the course's program. */
    srandom(1);

    const MkEmbedded *prelude = mk_embedded_find("lua", "prelude");
    if (luaL_loadbufferx(lua, prelude->data, prelude->size, "=sandbox", "t") != LUA_OK)
        lua_error(lua);
    lua_pushcfunction(lua, compile_file);
    lua_pushcfunction(lua, raise_with_cure);
    lua_call(lua, 2, 0);
}
