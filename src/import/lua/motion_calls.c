#include "import/lua/motion_calls.h"

#include "import/lua/blueprint_access.h"
#include "import/lua/errors.h"

double mk_call_period(MkCall call, int index) {
    const double period = mk_call_number(call, index, "period");
    if (fabs(period) < MK_SHORTEST_PERIOD || fabs(period) > MK_MAX_SECONDS)
        mk_call_reject(call, index, "period",
                       mk_phrase("from %g to %g seconds, or negative to run backwards",
                                 MK_SHORTEST_PERIOD, MK_MAX_SECONDS)
                           .text);
    return period;
}

/* `index` is the position of the period among the arguments. An optional phase follows it. */
static int add_motion(MkCall call, uint32_t node, MkMotion motion, int index) {
    motion.period = mk_call_period(call, index);
    motion.phase = mk_call_optional_number(call, index + 1, "phase", 0);
    motion.after = glms_mat4_identity();
    motion.earlier = mk_script_node(call.lua, node)->motion;
    mk_script_node(call.lua, node)->motion =
        mk_script_append(call.lua, &mk_sandbox_of(call.lua)->blueprint.motions, motion);
    mk_sandbox_check_memory(call.lua);
    return 0;
}

int mk_node_spin(lua_State *lua) {
    const MkCall call = mk_call(lua, 4, "node:spin(axis, period [, phase])");
    const uint32_t node = mk_call_self(call);
    return add_motion(call, node, (MkMotion){.kind = MK_MOTION_SPIN, .axis = mk_call_axis(call)},
                      3);
}

int mk_node_swing(lua_State *lua) {
    const MkCall call = mk_call(lua, 5, "node:swing(axis, degrees, period [, phase])");
    const uint32_t node = mk_call_self(call);
    MkMotion motion = {.kind = MK_MOTION_SWING, .axis = mk_call_axis(call)};
    motion.degrees = (float)mk_call_number(call, 3, "degrees");
    return add_motion(call, node, motion, 4);
}

int mk_node_drift(lua_State *lua) {
    const MkCall call = mk_call(lua, 6, "node:drift(x, y, z, period [, phase])");
    const uint32_t node = mk_call_self(call);
    return add_motion(call, node, (MkMotion){.kind = MK_MOTION_DRIFT, .travel = mk_call_xyz(call)},
                      5);
}

int mk_node_show_orbit(lua_State *lua) {
    const MkCall call = mk_call(lua, 2, "node:show_orbit({r, g, b})");
    const uint32_t node = mk_call_self(call);
    if (mk_script_node(lua, node)->motion == MK_NONE)
        mk_raise(lua, "this node has no motion, so it has no orbit" MK_CURE
                      "call spin, swing or drift on it first");
    mk_script_node(lua, node)->orbit = mk_call_opaque_color(call, 2, "the colour");
    return 0;
}
