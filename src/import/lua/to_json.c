#include "import/lua/to_json.h"

#include "base/child.h"
#include "import/lua/order.h"

#include <string.h>

static _Noreturn void reject(lua_State *lua, const char *key, const char *cause) {
    const MkSandbox *sandbox = mk_sandbox_of(lua);
    mk_fail(sandbox->diag, "bad-value", (MkWhere){.file = sandbox->path, .key = *key ? key : NULL},
            "%s", cause);
    mk_child_exit_failed(sandbox->diag);
}

static void write_string(lua_State *lua, int index, const char *key, MkBuffer *out) {
    size_t size = 0;
    const char *text = lua_tolstring(lua, index, &size);
    if (strlen(text) != size || !mk_utf8_is_valid(text, size))
        reject(lua, key, "this text is not UTF-8" MK_CURE "leave out the escapes of single bytes");
    mk_buffer_puts(out, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            mk_buffer_printf(out, "\\u%04x", (unsigned)*text);
        else
            mk_buffer_add(out, text, 1);
    }
    mk_buffer_puts(out, "\"");
}

static void write_value(lua_State *lua, const char *key, int depth, MkBuffer *out);

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
static void write_table(lua_State *lua, const char *key, int depth, MkBuffer *out) {
    if (depth > MK_MAX_DOCUMENT_DEPTH || out->size > MK_MAX_DOCUMENT_BYTES)
        reject(lua, "",
               "the tables are too deep or too large" MK_CURE "look for a table that holds itself");
    luaL_checkstack(lua, 8, NULL);
    const bool is_list = lua_rawlen(lua, -1) > 0;
    mk_push_sorted_keys(lua, -1);
    const lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    mk_buffer_puts(out, is_list ? "[" : "{");
    for (lua_Integer i = 1; i <= count; i++) {
        mk_buffer_puts(out, i > 1 ? "," : "");
        const int type = lua_rawgeti(lua, -1, i);
        if (is_list ? type != LUA_TNUMBER || lua_tointeger(lua, -1) != i : type != LUA_TSTRING)
            reject(lua, key,
                   "this table is neither a plain list nor a set of named values" MK_CURE
                   "write it as {1, 2, 3} or as {name = 1}");
        const MkPhrase inner =
            is_list ? mk_phrase("%s[%lld]", key, i - 1)
                    : mk_phrase("%s%s%s", key, *key ? "." : "", lua_tostring(lua, -1));
        if (!is_list) {
            write_string(lua, -1, key, out);
            mk_buffer_puts(out, ":");
        }
        lua_rawget(lua, -3);
        write_value(lua, inner.text, depth + 1, out);
        lua_pop(lua, 1);
    }
    mk_buffer_puts(out, is_list ? "]" : "}");
    lua_pop(lua, 1);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
static void write_value(lua_State *lua, const char *key, int depth, MkBuffer *out) {
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN: mk_buffer_puts(out, lua_toboolean(lua, -1) ? "true" : "false"); break;
    case LUA_TSTRING: write_string(lua, -1, key, out); break;
    case LUA_TTABLE: write_table(lua, key, depth, out); break;
    case LUA_TNUMBER:
        if (!isfinite(lua_tonumber(lua, -1)))
            reject(lua, key, "this is not a finite number" MK_CURE "look for a division by zero");
        mk_buffer_printf(out, "%.17g", lua_tonumber(lua, -1));
        break;
    default:
        reject(lua, key,
               mk_phrase("a document cannot hold a %s" MK_CURE
                         "use only tables, numbers, text and booleans",
                         luaL_typename(lua, -1))
                   .text);
    }
}

int mk_take_json(lua_State *lua) {
    if (!lua_istable(lua, 1))
        reject(lua, "",
               "the file does not return a table" MK_CURE "write the document as 'return { ... }'");
    write_value(lua, "", 0, mk_sandbox_of(lua)->reply);
    return 0;
}
