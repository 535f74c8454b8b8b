#include "import/lua/order.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* This names a table in the registry, with weak keys, that maps each table to its most recent
 * sorted list of keys. Slot 0 of a list holds the position that `next` has reached in it. */
#define KEY_LISTS "manikin.lists"

typedef enum Rank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OTHER } Rank;

typedef struct Key {
    double number;
    lua_Integer integer; /* distinguishes large integers that round to the same double */
    const char *text;
    size_t length;
    Rank rank;
    int position; /* the key's position in the unsorted list */
} Key;

static Key key_at(lua_State *lua, int index) {
    Key key = {0};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        key = (Key){.number = lua_tonumber(lua, index), .integer = lua_tointeger(lua, index)};
        break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
        break;
    case LUA_TBOOLEAN:
        key = (Key){.rank = RANK_BOOLEAN, .integer = lua_toboolean(lua, index)};
        break;
    default: key = (Key){.rank = RANK_OTHER, .integer = (intptr_t)lua_topointer(lua, index)};
    }
    return key;
}

static int compare_keys(const void *left, const void *right) {
    const Key *a = left;
    const Key *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->rank != RANK_STRING)
        return (a->integer > b->integer) - (a->integer < b->integer);
    const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int count_keys(lua_State *lua, int table) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    return count;
}

/* Returns whether the list at the top of the stack still holds exactly the table's keys. */
static bool is_current(lua_State *lua, int table, int count) {
    bool current = lua_istable(lua, -1) && lua_rawlen(lua, -1) == (size_t)count;
    for (int i = 1; current && i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        current = lua_rawget(lua, table) != LUA_TNIL;
        lua_pop(lua, 1);
    }
    return current;
}

static void push_new_list(lua_State *lua, int table, int count) {
    /* Everything is allocated first, because an allocation may run a finaliser, which could change
     * the table during the traversal. */
    lua_createtable(lua, count, 1);
    lua_createtable(lua, count, 0);
    const int unsorted = lua_gettop(lua);
    Key *keys = lua_newuserdata(lua, (size_t)count * sizeof *keys);
    int found = 0;
    for (lua_pushnil(lua); found < count && lua_next(lua, table); found++) {
        keys[found] = key_at(lua, -2);
        keys[found].position = found + 1;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, unsorted, found + 1);
    }
    qsort(keys, (size_t)found, sizeof *keys, compare_keys);
    for (int i = 0; i < found; i++) {
        lua_rawgeti(lua, unsorted, keys[i].position);
        lua_rawseti(lua, unsorted - 1, i + 1);
    }
    lua_settop(lua, unsorted - 1);
}

/* Pushes the table's cached list of keys, or nil. */
static void push_cached_list(lua_State *lua, int table) {
    lua_getfield(lua, LUA_REGISTRYINDEX, KEY_LISTS);
    lua_pushvalue(lua, table);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

void mk_push_sorted_keys(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    const int count = count_keys(lua, table);
    push_cached_list(lua, table);
    if (is_current(lua, table, count))
        return;
    lua_pop(lua, 1);
    push_new_list(lua, table, count);
    lua_getfield(lua, LUA_REGISTRYINDEX, KEY_LISTS);
    lua_pushvalue(lua, table);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/* Pushes the next key after `*position` in the list, with its value in the table at stack index 1,
 * and advances `*position`. It skips keys that the loop has removed, and pushes nil at the end.
 * Returns how many values it pushed. */
static int push_entry_after(lua_State *lua, int list, lua_Integer *position) {
    while (lua_rawgeti(lua, list, ++*position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

static void save_position(lua_State *lua, int list, lua_Integer position) {
    lua_pushinteger(lua, position);
    lua_rawseti(lua, list, 0);
}

/* Returns the key's position in the list if `next` has just returned that key, and otherwise 0. The
 * key is at stack index 2, and the list at index 3. */
static lua_Integer saved_position(lua_State *lua) {
    if (!lua_istable(lua, 3))
        return 0;
    lua_rawgeti(lua, 3, 0);
    const lua_Integer position = lua_tointeger(lua, -1);
    lua_rawgeti(lua, 3, position);
    const bool reached = lua_rawequal(lua, -1, 2);
    lua_pop(lua, 2);
    return reached ? position : 0;
}

/* Counts the keys in the list at stack index 3 that sort no later than the key at index 2. */
static lua_Integer search(lua_State *lua) {
    const Key wanted = key_at(lua, 2);
    lua_Integer low = 0;
    for (lua_Integer high = (lua_Integer)lua_rawlen(lua, 3); low < high; lua_pop(lua, 1)) {
        const lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, 3, middle);
        const Key key = key_at(lua, -1);
        if (compare_keys(&wanted, &key) < 0)
            high = middle - 1;
        else
            low = middle;
    }
    return low;
}

/* Finds the first key by a linear scan, because next(t) is often only a test for emptiness, which
 * is not worth a sort. */
static int push_first_entry(lua_State *lua) {
    Key first = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const Key key = key_at(lua, -2);
        if (lua_isnil(lua, 2) || compare_keys(&key, &first) < 0) {
            first = key;
            lua_copy(lua, -2, 2);
        }
    }
    lua_pushvalue(lua, 2);
    if (lua_isnil(lua, -1))
        return 1;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

static int ordered_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    push_cached_list(lua, 1);
    if (lua_isnil(lua, 2)) {
        /* A new traversal starts, so its next step must check that the list is still current. */
        if (lua_istable(lua, 3))
            save_position(lua, 3, 0);
        return push_first_entry(lua);
    }
    lua_Integer position = saved_position(lua);
    if (position == 0) {
        lua_pop(lua, 1);
        mk_push_sorted_keys(lua, 1);
        position = search(lua);
    }
    const int count = push_entry_after(lua, 3, &position);
    save_position(lua, 3, position);
    return count;
}

/* Each loop over `pairs` keeps its own list and position, so that loops over one table can nest. */
static int pairs_iterator(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer position = lua_isnoneornil(lua, 2) ? 0 : lua_tointeger(lua, lua_upvalueindex(2));
    const int count = push_entry_after(lua, lua_upvalueindex(1), &position);
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(2));
    return count;
}

static int ordered_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    mk_push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, pairs_iterator, 2);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void mk_order_open(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, KEY_LISTS);
    lua_register(lua, "next", ordered_next);
    lua_register(lua, "pairs", ordered_pairs);
}
