#include "script/bindings.h"

#include "base/child.h"
#include "base/suggest.h"
#include "script/arguments.h"
#include "script/errors.h"

#include <string.h>

/* Returns the record's index. */
static size_t keep(lua_State *lua, MkBuffer *array, const void *record, size_t size) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    if (!mk_buffer_add(array, record, size) || sandbox->blueprint.strings.failed) {
        mk_fail_memory(sandbox->diag);
        mk_child_give_up(sandbox->diag);
    }
    return array->size / size - 1;
}

static MkOrigin origin_of_call(lua_State *lua) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    size_t file = 0;
    const MkWhere where = mk_sandbox_where(lua, &file);
    for (size_t i = MK_LENGTH(sandbox->file_offsets, uint32_t); i <= file; i++) {
        const uint32_t offset =
            mk_blueprint_add_string(&sandbox->blueprint, sandbox->files.items[i]);
        keep(lua, &sandbox->file_offsets, &offset, sizeof offset);
    }
    return (MkOrigin){MK_ITEMS(sandbox->file_offsets, uint32_t)[file], where.line};
}

static int push_node(lua_State *lua, MkNodeDef node, const char *name) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    node.transform = glms_mat4_identity();
    node.material = MK_NONE;
    node.origin = origin_of_call(lua);
    node.name = mk_blueprint_add_string(&sandbox->blueprint, name);
    keep(lua, &sandbox->older_transforms, &node.transform, sizeof node.transform);
    mk_push_handle(lua, keep(lua, &sandbox->blueprint.nodes, &node, sizeof node), MK_NODE_TYPE);
    mk_sandbox_check_memory(lua);
    return 1;
}

static int push_part(lua_State *lua, const char *id, const char *name) {
    MkBlueprint *blueprint = &mk_sandbox_of(lua)->blueprint;
    const size_t count = MK_LENGTH(blueprint->mesh_ids, uint32_t);
    uint32_t mesh = 0;
    while (mesh < count && strcmp(mk_blueprint_mesh_id(blueprint, mesh), id) != 0)
        mesh++;
    if (mesh == MK_MAX_MESHES)
        mk_raise(lua, "a script may use at most %d mesh ids" MK_CURE "join some meshes into one",
                 MK_MAX_MESHES);
    if (mesh == count) {
        const uint32_t offset = mk_blueprint_add_string(blueprint, id);
        keep(lua, &blueprint->mesh_ids, &offset, sizeof offset);
    }
    return push_node(lua, (MkNodeDef){.kind = MK_NODE_PART, .mesh = mesh}, name);
}

static int gr_node(lua_State *lua) {
    const MkCall call = mk_call(lua, 1, "gr.node(name)");
    return push_node(lua, (MkNodeDef){.kind = MK_NODE_GROUP}, mk_call_name(call, 1, "name"));
}

static int gr_mesh(lua_State *lua) {
    const MkCall call = mk_call(lua, 2, "gr.mesh(id, name)");
    const char *id = mk_call_name(call, 1, "id");
    mk_sandbox_of(lua)->called_mesh = true;
    return push_part(lua, id, mk_call_name(call, 2, "name"));
}

static int gr_sphere(lua_State *lua) {
    const MkCall call = mk_call(lua, 1, "gr.sphere(name)");
    mk_sandbox_of(lua)->called_sphere = true;
    return push_part(lua, "sphere", mk_call_name(call, 1, "name"));
}

static MkRange read_range(MkCall call, const char *joint, MkAxis axis) {
    const int index = 2 + (int)axis;
    if (axis == MK_AXIS_Z && lua_isnoneornil(call.lua, index))
        return (MkRange){0};
    const char *about = mk_axis_names[axis];
    double given[3];
    mk_call_triple(call, index, mk_phrase("the %s range", about).text, given);

    MkRange range = {fmin(given[0], given[2]), given[1], fmax(given[0], given[2])};
    if (given[0] > given[2])
        mk_script_warn(
            call.lua, "range-swapped",
            mk_phrase("the %s range of '%s' runs from %g down to %g, and is swapped" MK_CURE
                      "write it as {min, init, max}",
                      about, joint, given[0], given[2]));
    if (mk_range_holds(range, range.init))
        return range;
    const bool holds_zero = mk_range_holds(range, 0);
    mk_script_warn(
        call.lua, "init-out-of-range",
        mk_phrase("'%s' starts at %g about %s, outside its range of %g to %g, so it %s at 0" MK_CURE
                  "write it as {min, init, max}, with init between the two",
                  joint, range.init, about, range.min, range.max,
                  holds_zero ? "starts" : "is locked"));
    return holds_zero ? (MkRange){range.min, 0, range.max} : (MkRange){0};
}

static int gr_joint(lua_State *lua) {
    const MkCall call =
        mk_call(lua, 4, "gr.joint(name, {min, init, max}, {min, init, max} [, {min, init, max}])");
    const char *name = mk_call_name(call, 1, "name");
    MkRange ranges[MK_AXIS_COUNT];
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
        ranges[axis] = read_range(call, name, axis);
    const size_t index = keep(lua, &mk_sandbox_of(lua)->blueprint.ranges, ranges, sizeof ranges);
    return push_node(
        lua, (MkNodeDef){.kind = MK_NODE_JOINT, .ranges = (uint32_t)index * MK_AXIS_COUNT}, name);
}

static vec3s read_color(MkCall call, int index, const char *what) {
    double color[3];
    mk_call_triple(call, index, what, color);
    return mk_vec3((float)color[0], (float)color[1], (float)color[2]);
}

static int gr_material(lua_State *lua) {
    const MkCall call = {lua, "gr.material({r, g, b}, {r, g, b}, shininess)"};
    if (lua_gettop(lua) > 3)
        mk_raise(lua,
                 "gr.material takes three arguments, not %d; the script may be for a program with "
                 "a gr.material of its own" MK_CURE "the call is %s",
                 lua_gettop(lua), call.form);
    MkMaterialDef definition = {.origin = origin_of_call(lua)};
    definition.material.kd = read_color(call, 1, "the diffuse colour");
    definition.material.ks = read_color(call, 2, "the specular colour");
    definition.material.shininess = (float)fmax(mk_call_number(call, 3, "shininess"), 0);
    mk_push_handle(
        lua, keep(lua, &mk_sandbox_of(lua)->blueprint.materials, &definition, sizeof definition),
        MK_MATERIAL_TYPE);
    mk_sandbox_check_memory(lua);
    return 1;
}

static uint32_t read_self(MkCall call) {
    const uint32_t *self = luaL_testudata(call.lua, 1, MK_NODE_TYPE);
    if (!self)
        mk_raise(call.lua,
                 "this method was not called on a node" MK_CURE
                 "write it with a colon, not a dot: %s",
                 call.form);
    return *self;
}

static MkNodeDef *definition_of(lua_State *lua, uint32_t node) {
    return &MK_ITEMS(mk_sandbox_of(lua)->blueprint.nodes, MkNodeDef)[node];
}

static const char *name_of(lua_State *lua, uint32_t node) {
    return mk_blueprint_string(&mk_sandbox_of(lua)->blueprint, definition_of(lua, node)->name);
}

static int node_add_child(lua_State *lua) {
    const MkCall call = mk_call(lua, 2, "node:add_child(child)");
    if (lua_gettop(lua) == 1)
        mk_raise(lua,
                 "add_child needs both a parent and a child" MK_CURE
                 "write it with a colon, not a dot: %s",
                 call.form);
    MkLink link = {.parent = read_self(call), .origin = origin_of_call(lua)};
    link.child = mk_call_handle(call, 2, "child", MK_NODE_TYPE);
    keep(lua, &mk_sandbox_of(lua)->blueprint.links, &link, sizeof link);
    mk_sandbox_check_memory(lua);
    return 0;
}

static int node_set_material(lua_State *lua) {
    const MkCall call = mk_call(lua, 2, "node:set_material(material)");
    const uint32_t node = read_self(call);
    const uint32_t material = mk_call_handle(call, 2, "material", MK_MATERIAL_TYPE);
    if (definition_of(lua, node)->kind == MK_NODE_PART)
        definition_of(lua, node)->material = material;
    else
        mk_script_warn(lua, "material-on-non-part",
                       mk_phrase("'%s' is not a part, so a material has no effect on it" MK_CURE
                                 "set it on a node made by gr.mesh",
                                 name_of(lua, node)));
    return 0;
}

/* The dialect is known only when the script ends, so both products are kept. */
static int transform(lua_State *lua, uint32_t node, mat4s change) {
    mat4s *newer = &definition_of(lua, node)->transform;
    mat4s *older = &MK_ITEMS(mk_sandbox_of(lua)->older_transforms, mat4s)[node];
    *newer = glms_mat4_mul(change, *newer);
    *older = glms_mat4_mul(*older, change);
    return 0;
}

static vec3s read_xyz(MkCall call) {
    vec3s vector;
    for (int i = 0; i < 3; i++)
        vector.raw[i] = (float)mk_call_number(call, 2 + i, mk_axis_names[i]);
    return vector;
}

static int node_translate(lua_State *lua) {
    const MkCall call = mk_call(lua, 4, "node:translate(x, y, z)");
    const uint32_t node = read_self(call);
    return transform(lua, node, mk_translation(read_xyz(call)));
}

static int node_scale(lua_State *lua) {
    const MkCall call = mk_call(lua, 4, "node:scale(x, y, z)");
    const uint32_t node = read_self(call);
    return transform(lua, node, mk_scaling(read_xyz(call)));
}

static int node_rotate(lua_State *lua) {
    const MkCall call = mk_call(lua, 3, "node:rotate(axis, degrees)");
    const uint32_t node = read_self(call);
    const int axis =
        lua_type(lua, 2) == LUA_TSTRING ? mk_word_index(mk_axis_names, lua_tostring(lua, 2)) : -1;
    if (axis < 0)
        mk_call_reject(call, 2, "axis", "'x', 'y' or 'z'");
    return transform(lua, node, mk_rotation((MkAxis)axis, mk_call_number(call, 3, "degrees")));
}

static int node_to_string(lua_State *lua) {
    lua_pushfstring(lua, "node '%s'", name_of(lua, read_self((MkCall){lua, "tostring(node)"})));
    return 1;
}

static const luaL_Reg functions[] = {
    {"node", gr_node},         {"mesh", gr_mesh},     {"joint", gr_joint},
    {"material", gr_material}, {"sphere", gr_sphere}, {NULL, NULL},
};

static const luaL_Reg methods[] = {
    {"add_child", node_add_child}, {"set_material", node_set_material},
    {"rotate", node_rotate},       {"translate", node_translate},
    {"scale", node_scale},         {NULL, NULL},
};

/* An unknown name is nil, so that a script can test for a feature. Should it be called, the error
 * has this explanation ready. */
static int note_miss(lua_State *lua, const luaL_Reg *known, const char *lacking) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    const char *name = lua_tostring(lua, 2);
    MkSuggester suggester = mk_suggester(name);
    for (; known->name; known++)
        mk_suggester_offer(&suggester, known->name);
    sandbox->missed_name = mk_phrase("%s", name);
    sandbox->missed_cure =
        mk_phrase("%s '%s'" MK_CURE "%s", lacking, name, mk_suggester_cure(&suggester).text);
    return 0;
}

static int miss_function(lua_State *lua) {
    return note_miss(lua, functions, "gr has no function");
}

static int miss_method(lua_State *lua) {
    return note_miss(lua, methods, "a node has no method");
}

static void push_functions(lua_State *lua, const luaL_Reg *known, lua_CFunction on_miss) {
    lua_newtable(lua);
    luaL_setfuncs(lua, known, 0);
    lua_newtable(lua);
    lua_pushcfunction(lua, on_miss);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static void push_params(lua_State *lua, MkStrings params) {
    lua_newtable(lua);
    for (size_t i = 0; i < params.count; i++) {
        const char *value = strchr(params.items[i], '=') + 1;
        lua_pushlstring(lua, params.items[i], (size_t)(value - 1 - params.items[i]));
        if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
            lua_pushboolean(lua, value[0] == 't');
        else if (!lua_stringtonumber(lua, value))
            lua_pushstring(lua, value);
        lua_rawset(lua, -3);
    }
}

int mk_bindings_open(lua_State *lua) {
    origin_of_call(lua); /* makes the script's path the first string */
    luaL_newmetatable(lua, MK_MATERIAL_TYPE);
    luaL_newmetatable(lua, MK_NODE_TYPE);
    push_functions(lua, methods, miss_method);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, node_to_string);
    lua_setfield(lua, -2, "__tostring");

    push_functions(lua, functions, miss_function);
    push_params(lua, mk_sandbox_of(lua)->options->params);
    lua_setfield(lua, -2, "params");
    lua_setglobal(lua, "gr");
    return 0;
}

int mk_bindings_take_root(lua_State *lua) {
    MkSandbox *sandbox = mk_sandbox_of(lua);
    const uint32_t *root = luaL_testudata(lua, 1, MK_NODE_TYPE);
    if (!root)
        mk_raise(lua,
                 "the script returns %s, not its root node" MK_CURE
                 "end it with a line such as 'return rootnode'",
                 lua_isnoneornil(lua, 1) ? "nothing"
                                         : mk_phrase("a %s", luaL_typename(lua, 1)).text);
    sandbox->blueprint.root = *root;
    if (sandbox->called_sphere && !sandbox->called_mesh)
        for (uint32_t node = 0; node < MK_LENGTH(sandbox->blueprint.nodes, MkNodeDef); node++)
            definition_of(lua, node)->transform = MK_ITEMS(sandbox->older_transforms, mat4s)[node];
    mk_blueprint_pack(&sandbox->blueprint, sandbox->reply);
    return 0;
}
