/* Untextured pictures from the CPU back end match OpenGL's, under the default comparison. */
#include "support/gltf.h"

#include "image/compare.h"
#include "image/depth.h"

#define SMALL "--size 200x150 "
#define CAMERA(members) "--camera {\"target\":[0,0,-10]," members "} "

/* Depths are compared as a suite stores them. */
static MkImage paint_with(MkPainter *painter, const MkFrame *frame) {
    MkImage image = {0};
    assert_true(mk_painter_paint(painter, frame, &image, listening()));
    if (image.format != MK_PIXELS_FLOAT)
        return image;
    MkImage grey = {0};
    assert_true(mk_depth_to_grey(&image, &grey, listening()));
    mk_image_free(&image);
    return grey;
}

static void check(const char *puppet, const char *options) {
    static MkPainter opengl = {.choice = {MK_BACKEND_EGL, MK_NO_DEVICE}};
    static MkPainter cpu = {.choice = {MK_BACKEND_CPU, MK_NO_DEVICE}};
    const MkFrame frame = aimed_frame(load(puppet, options));
    MkImage expected = paint_with(&opengl, &frame);
    MkImage actual = paint_with(&cpu, &frame);
    MkTolerance tolerance = MK_DEFAULT_TOLERANCE;
    tolerance.color = frame.style.pass == MK_PASS_ID ? 0 : tolerance.color;
    MkComparison comparison;
    assert_true(mk_compare(&expected, &actual, tolerance, &comparison, listening()));
    if (!comparison.matches || count_covered(&expected) < 100)
        fail_msg("%s %s: %s", puppet, options, mk_comparison_describe(&comparison).text);
    mk_comparison_free(&comparison);
    mk_image_free(&expected);
    mk_image_free(&actual);
}

/* The two looks have different spheres and antialiasing too. The list ends with NULL. */
static void check_both_looks(const char *puppet, const char *const *variants) {
    for (; *variants; variants++) {
        check(puppet, text_of(SMALL "%s", *variants));
        check(puppet, text_of(SMALL "--look studio %s", *variants));
    }
}

#define CHECK(puppet, ...) check_both_looks(puppet, (const char *const[]){__VA_ARGS__, NULL})

/* Writes p.lua, with a row of tilted parts. `each` is Lua that may change the part `p` or its
 * material `m`. */
static void put_row(const char *each, const char *after) {
    put_puppet("p.lua",
               text_of("for i, id in ipairs{'sphere', 'cube', 'torus', 'capsule', 'cylinder'} do "
                       "local p = part(id, id) local m = gr.material({i %% 2, i %% 3 / 2, 1 - i / "
                       "6}, {0.3, 0.3, 0.3}, 20) p:rotate('x', 30) p:rotate('y', 20) "
                       "p:translate(1.3 * i - 4, i %% 2, i / 9) %s p:set_material(m) end "
                       "root:translate(0, 0, -10) %s",
                       each, after));
}

static void passes_projections_and_culling(void **state) {
    CHECK(in_checkout("golden/meshes.lua"), "", "--projection orthographic", "--cull back",
          "--cull front", "--cull front --spheres exact --projection orthographic", "--no-zbuffer",
          "--background transparent", "--pass normal", "--pass depth", "--pass id --cull front");
}

static void planes_through_parts(void **state) {
    put_row("", "");
    CHECK("p.lua", CAMERA("\"eye\":[0,0,-5],\"near\":4.3,\"far\":5.2"),
          CAMERA("\"eye\":[0,0,0],\"near\":1,\"far\":9.6"),
          CAMERA("\"eye\":[0,0,0],\"near\":9.5,\"projection\":\"orthographic\",\"height\":6"),
          CAMERA("\"eye\":[-2.6,1,-9.7],\"near\":0.01"));
}

static void wireframes(void **state) {
    CHECK(in_checkout("golden/meshes.lua"), "--wireframe", "--wireframe --cull back --aa 3",
          "--wireframe --no-zbuffer", "--wireframe --pass id",
          "--wireframe --pass id " CAMERA("\"eye\":[0,0,-5],\"near\":4.7,\"far\":5.5"),
          "--wireframe --aa 4 " CAMERA("\"eye\":[0,0,-6]"));
}

static void blending(void **state) {
    put_row("m:set_opacity(0.17 * i)", "");
    CHECK("p.lua", "", "--background transparent", "--no-zbuffer", "--cull front", "--pass id",
          "--wireframe");
}

static void lights_wind_and_arcs(void **state) {
    put_row("m:set_emission({0, 0, i / 20})",
            "local lamp = gr.light('lamp', {1, 0.8, 0.6}, 9) lamp:translate(0, 2, 2) "
            "root:add_child(lamp) root:add_child(gr.sunlight('sun', {0.2, 0.3, 0.5})) "
            "root:sway(0.3, 0.1, 2)");
    CHECK("p.lua", "--time 0.6", "--no-specular");
    CHECK("@humanoid", "--clip @walk --arcs left_hand,left_foot --azimuth 60");
}

/* Under FLAT_VIEW the boxes' edges run through the centres of pixels. */
static void edges_through_samples_and_faces_that_coincide(void **state) {
    put_puppet("p.lua", "for i, at in ipairs{{-1.025, 0.025}, {-1.025, 0.025}, {-0.525, -0.475}, "
                        "{1, 1}, {1, 1}} do local p = (i < 4 and box or ball)('p' .. i) "
                        "p:set_material(gr.material({i % 2, i % 3 / 2, 1 - i / 5}, {0, 0, 0}, 1)) "
                        "p:translate(at[1], at[2], 0) end");
    CHECK("p.lua", FLAT_VIEW, FLAT_VIEW "--aa 3", FLAT_VIEW "--wireframe",
          FLAT_VIEW "--wireframe --cull back");
}

static void tiny_huge_and_far_off_figures(void **state) {
    const char *const changes[] = {"root:scale(1e-6, 1e-6, 1e-6)", "root:scale(1e9, 1e9, 1e9)",
                                   "root:translate(1e5, 0, 0)"};
    for (size_t i = 0; i < MK_COUNT(changes); i++) {
        put_row("", changes[i]);
        CHECK("p.lua", "--camera fit");
    }
}

/* The figure lies across the border between two tiles. */
static void tiles_of_a_huge_picture(void **state) {
    put_row("", "");
    CHECK("p.lua", "--aa 2 --size 4100x90 --projection orthographic",
          "--aa 2 --size 90x4100 --camera course");
}

static void materials_of_models(void **state) {
    const char *const materials[] = {
        "'pbrMetallicRoughness': {'roughnessFactor': 0.3}",
        "'pbrMetallicRoughness': {'metallicFactor': 0}, 'emissiveFactor': [0, 0.1, 0]",
        "'extensions': {'KHR_materials_unlit': {}}", "'alphaMode': 'MASK'", "'alphaMode': 'BLEND'"};
    for (size_t i = 0; i < MK_COUNT(materials); i++) {
        put_gltf("m.gltf",
                 text_of("'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': "
                         "[{'primitives': [{'attributes': {'POSITION': <VEC3 f32 -2 -2 0  2 -1 1  "
                         "0 2 -1>, 'NORMAL': <VEC3 f32 -.6 0 .8  .6 0 .8  0 .6 .8>, 'COLOR_0': "
                         "<VEC4 f32 1 .2 .2 1  .2 1 .2 .9  .2 .2 1 .1>}, 'material': 0}]}], "
                         "'materials': [{'doubleSided': true, %s}]",
                         materials[i]));
        CHECK("m.gltf", "", "--azimuth 170");
    }
}

RUN_TESTS(TEST(passes_projections_and_culling), TEST(planes_through_parts), TEST(wireframes),
          TEST(blending), TEST(lights_wind_and_arcs),
          TEST(edges_through_samples_and_faces_that_coincide), TEST(tiny_huge_and_far_off_figures),
          TEST(tiles_of_a_huge_picture), TEST(materials_of_models))
