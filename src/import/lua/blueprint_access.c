#include "import/lua/blueprint_access.h"

#include "base/child.h"
#include "import/lua/errors.h"

uint32_t mk_script_last_index(lua_State *lua, size_t count) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    if (count == 0 || sandbox->blueprint.strings.failed) {
        mk_fail_memory(sandbox->diag);
        mk_child_exit_failed(sandbox->diag);
    }
    return (uint32_t)count - 1;
}

MkOrigin mk_origin_of_call(lua_State *lua) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    size_t file = 0;
    const MkWhere where = mk_sandbox_where(lua, &file);
    for (size_t i = sandbox->file_offsets.count; i <= file; i++) {
        const uint32_t offset =
            mk_blueprint_add_string(&sandbox->blueprint, sandbox->files.items[i]);
        mk_script_append(lua, &sandbox->file_offsets, offset);
    }
    return (MkOrigin){sandbox->file_offsets.items[file], where.line};
}

int mk_push_node(lua_State *lua, MkNodeDef node, const char *name) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    node.transform = glms_mat4_identity();
    node.motion = node.trait = MK_NONE;
    node.coarsest = INFINITY;
    node.origin = mk_origin_of_call(lua);
    node.name = mk_blueprint_add_string(&sandbox->blueprint, name);
    mk_script_append(lua, &sandbox->older_transforms, node.transform);
    mk_push_handle(lua, mk_script_append(lua, &sandbox->blueprint.nodes, node), MK_NODE_TYPE);
    mk_sandbox_check_memory(lua);
    return 1;
}

vec3s mk_call_color(MkCall call, int index, const char *what) {
    double color[3];
    mk_call_triple(call, index, what, color);
    return mk_vec3((float)color[0], (float)color[1], (float)color[2]);
}

uint32_t mk_call_self(MkCall call) {
    const uint32_t *self = luaL_testudata(call.lua, 1, MK_NODE_TYPE);
    if (!self)
        mk_raise(call.lua,
                 "this method was not called on a node" MK_CURE
                 "write it with a colon, not a dot: %s",
                 call.form);
    return *self;
}

MkNodeDef *mk_script_node(lua_State *lua, uint32_t node) {
    return &mk_sandbox_of(lua)->blueprint.nodes.items[node];
}

vec3s mk_call_xyz(MkCall call) {
    vec3s vector;
    for (int i = 0; i < 3; i++)
        vector.raw[i] = (float)mk_call_number(call, 2 + i, mk_axis_names[i]);
    return vector;
}

MkAxis mk_call_axis(MkCall call) {
    const int axis = lua_type(call.lua, 2) == LUA_TSTRING
                         ? mk_word_index(mk_axis_names, lua_tostring(call.lua, 2))
                         : -1;
    if (axis < 0)
        mk_call_reject(call, 2, "axis", "'x', 'y' or 'z'");
    return (MkAxis)axis;
}

MkColor mk_call_opaque_color(MkCall call, int index, const char *what) {
    const vec3s color =
        glms_vec3_scale(glms_vec3_clamp(mk_call_color(call, index, what), 0, 1), 255);
    return (MkColor){(uint8_t)lroundf(color.r), (uint8_t)lroundf(color.g),
                     (uint8_t)lroundf(color.b), 255};
}

double mk_call_optional_number(MkCall call, int index, const char *what, double fallback) {
    return lua_isnoneornil(call.lua, index) ? fallback : mk_call_number(call, index, what);
}
