/* The functions and methods of `gr` for textures, emission, opacity, lights, the background, the
 * camera, wind and levels of detail. */
#pragma once

#include "import/lua/sandbox.h"

int mk_material_set_texture(lua_State *lua);
int mk_material_set_emission(lua_State *lua);
int mk_material_set_opacity(lua_State *lua);

int mk_gr_light(lua_State *lua);
int mk_gr_sunlight(lua_State *lua);
int mk_gr_ambient(lua_State *lua);
int mk_gr_background(lua_State *lua);
int mk_gr_camera(lua_State *lua);

int mk_node_sway(lua_State *lua);
int mk_node_add_level(lua_State *lua);
