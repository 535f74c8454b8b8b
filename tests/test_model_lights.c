/* The lights that come with a model. */
#include "support/gltf.h"

#define LIGHT(index) "'extensions': {'KHR_lights_punctual': {'light': " #index "}}"
#define SUN(intensity) "{'type': 'directional', 'intensity': " #intensity "}"

/* Writes a white, matte wall that covers pixels 10 to 89 of FLAT_VIEW, and `count` more nodes. The
 * clip "away" takes the first of them from z = 2 to z = 4. */
static void put_wall(const char *lights, int count, const char *nodes) {
    const char *roots = "0";
    for (int i = 1; i <= count; i++)
        roots = text_of("%s, %d", roots, i);
    put_gltf(
        "wall.gltf",
        text_of("'scenes': [{'nodes': [%s]}], 'nodes': [{'mesh': 0}, %s],"
                "'meshes': [{'primitives': [{'material': 0, 'indices': <SCALAR u8 0 1 2  0 2 3>,"
                "'attributes': {'POSITION': <VEC3 f32 -2 -2 0  2 -2 0  2 2 0  -2 2 0>}}]}],"
                "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}}],"
                "'animations': [{'name': 'away', 'samplers': [{'input': <SCALAR f32 0 1 2>,"
                "'output': <VEC3 f32 0 0 2  0 0 4  0 0 4>}], 'channels': [{'sampler': 0,"
                "'target': {'node': 1, 'path': 'translation'}}]}],"
                "'extensions': {'KHR_lights_punctual': {'lights': [%s]}}",
                roots, nodes, lights));
}

static void put_lit_wall(const char *light) {
    put_wall(light, 1, "{'translation': [0, 0, 2], " LIGHT(0) "}");
}

/* Returns the linear light on the middle row, beyond the ambient light, without clipping at 1. */
static double lit(const char *puppet, const char *options, int x) {
    const MkImage *image =
        paint(puppet, text_of(FLAT_VIEW "--no-specular --light 0.5 %s", options));
    const float shown = (float)mk_image_color(image, x, 49).g / 255;
    const double ambient = 0.19;
    return 4 * mk_linear_from_srgb(glms_vec3_broadcast(shown)).g - ambient;
}

static void exposure_changes_only_what_would_be_black_or_white(void **state) {
    put_lit_wall(SUN(2));
    assert_near(lit("wall.gltf", "", 50), 2 / M_PI, 0.03);
    put_lit_wall(SUN(0.01));
    assert_near(lit("wall.gltf", "", 50), 0.4, 0.03);
    put_lit_wall(SUN(50000));
    assert_near(lit("wall.gltf", "", 50), 1.1, 0.03);
    put_lit_wall("{'type': 'point', 'intensity': 54351}");
    assert_near(lit("wall.gltf", "", 50), 1.24, 0.06);
}

static void a_lamp_falls_off_and_follows_its_node(void **state) {
    put_lit_wall("{'type': 'point', 'intensity': 12}");
    assert_near(lit("wall.gltf", "", 50), 12 / M_PI / 4, 0.03);
    assert_near(lit("wall.gltf", "", 80), 12 / M_PI / 6.25 * 0.8, 0.03);
    assert_near(lit("wall.gltf", "--clip away --time 1", 50), 12 / M_PI / 16, 0.02);
    put_lit_wall("{'type': 'point', 'intensity': 12, 'range': 2.5}");
    assert_near(lit("wall.gltf", "", 50), 12 / M_PI / 4 * (1 - pow(0.8, 4)), 0.03);
    assert_near(lit("wall.gltf", "", 85), 0, 0.02);
}

static void a_spot_lights_only_its_cone(void **state) {
    put_lit_wall("{'type': 'spot', 'intensity': 12,"
                 "'spot': {'innerConeAngle': 0.2, 'outerConeAngle': 0.6}}");
    assert_near(lit("wall.gltf", "", 50), 12 / M_PI / 4, 0.03);
    const double angle = atan2(0.925, 2);
    const double inside = (cos(angle) - cos(0.6)) / (cos(0.2) - cos(0.6));
    assert_near(lit("wall.gltf", "", 68), 3 / M_PI * pow(cos(angle), 3) * inside * inside, 0.03);
    assert_near(lit("wall.gltf", "", 80), 0, 0.02);
}

static void the_strongest_of_too_many_lights_shine(void **state) {
    const char *nodes = "{" LIGHT(1) "}";
    for (int i = 0; i < 20; i++)
        nodes = text_of("{" LIGHT(0) "}, %s", nodes);
    put_wall(SUN(0.001) "," SUN(2), 21, nodes);
    assert_contains(run(0, "manikin inspect wall.gltf").err, "of its 21 lights, only the 8");
    assert_near(lit("wall.gltf", "", 50), 2 / M_PI, 0.03);
}

static void actors_are_lit_alike_at_any_size_and_in_any_number(void **state) {
    put_lit_wall("{'type': 'point', 'intensity': 12}");
    put_json("large.json",
             "{'actors': {'a': {'puppet': 'wall.gltf', 'size': 3, 'at': [0, -6, 0]}}}");
    assert_near(lit("large.json", "", 50), 12 / M_PI / 4, 0.03);

    put_lit_wall(SUN(50000));
    const char *actors = "'a': {'puppet': 'wall.gltf'}";
    for (int i = 0; i < 11; i++)
        actors = text_of("%s, 'b%d': {'puppet': 'wall.gltf'}", actors, i);
    put_json("many.json", text_of("{'actors': {%s}}", actors));
    assert_near(lit("many.json", "", 50), 1.1, 0.03);

    put_puppet("lamp.lua", "root:add_child(gr.light('lamp', {1, 0, 0}))");
    put_json("mixed.json", text_of("{'actors': {%s, 'z': {'puppet': 'lamp.lua'}}}", actors));
    const MkLighting *lighting = &aimed_frame(load("mixed.json", FLAT_VIEW)).list->lighting;
    assert_int_equal(lighting->count, MK_MAX_LIGHTS);
    assert_vec3(lighting->lights[MK_MAX_LIGHTS - 1].color, 1, 0, 0);
}

static void scripts_and_models_light_each_other(void **state) {
    put_lit_wall("{'type': 'point', 'intensity': 12, 'color': [0, 1, 0]}");
    put_puppet("ball.lua", "ball('ball', root)");
    put_json("stage.json",
             "{'actors': {'a': {'puppet': 'wall.gltf'}, 'b': {'puppet': 'ball.lua'}}}");
    const MkColor on_ball = mk_image_color(paint("stage.json", FLAT_VIEW), 50, 50);
    assert_int_equal(on_ball.g, 255);
    assert_near(on_ball.r, 255 * sqrt(0.2), 1);

    put_gltf("wall.gltf",
             "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{"
             "'material': 0, 'attributes': {'POSITION': <VEC3 f32 -2 -2 0  2 -2 0  0 2 0>}}]}],"
             "'materials': [{'pbrMetallicRoughness': {'roughnessFactor': 0}}]");
    put_puppet("ball.lua", "root:add_child(gr.sunlight('sun', {0, 1, 0}))");
    const MkColor on_mirror = mk_image_color(paint("stage.json", FLAT_VIEW), 50, 50);
    assert_true(on_mirror.g > 100 && on_mirror.r < 50);
}

RUN_TESTS(TEST(exposure_changes_only_what_would_be_black_or_white),
          TEST(a_lamp_falls_off_and_follows_its_node), TEST(a_spot_lights_only_its_cone),
          TEST(the_strongest_of_too_many_lights_shine),
          TEST(actors_are_lit_alike_at_any_size_and_in_any_number),
          TEST(scripts_and_models_light_each_other))
