/* Levels of detail, billboards and wind. */
#include "support/support.h"

#include "render/painting/picking.h"
#include "scene/framing.h"

/* The finest reaches 1 from the origin, which FLAT_VIEW shows as 20 pixels. */
#define LEVELS                                                                                     \
    "local plant = gr.node('plant') root:add_child(plant) for i, pixels in ipairs{15, 5} do "      \
    "local version = gr.node('version') "                                                          \
    "ball('b', version):scale(1 / i, 1 / i, 1 / i) plant:add_level(version, pixels) end "

static uint32_t shown_at(double scale, const char *options) {
    return mk_image_id(paint_body(text_of(LEVELS "plant:scale(%g, %g, %g)", scale, scale, scale),
                                  text_of(FLAT_VIEW "--pass id %s", options)),
                       50, 50);
}

static void a_version_is_chosen_by_size_on_screen(void **state) {
    assert_int_equal(shown_at(0.76, ""), 1);
    assert_int_equal(shown_at(0.74, ""), 2);
    assert_int_equal(shown_at(0.26, ""), 2);
    assert_int_equal(shown_at(0.24, ""), 0);
    assert_int_equal(shown_at(0.24, "--finest"), 1);
}

static void distance_counts_and_antialiasing_does_not(void **state) {
    /* At 60 degrees, a unit is 86.6 / distance pixels. */
    const char *view = "--size 100x100 --camera course --spheres exact --aa 4";
    assert_near(covered_area(paint_body(LEVELS "plant:translate(0, 0, -5.7)", view)).width, 31, 1);
    assert_near(covered_area(paint_body(LEVELS "plant:translate(0, 0, -5.9)", view)).width, 15, 1);
}

static void a_versions_size_is_where_its_parts_are(void **state) {
    put_puppet(
        "p.lua",
        "local fine, far = gr.node('fine'), gr.node('far') fine:add_child(far) far:translate(9, 0, "
        "0) ball('b', far):translate(-9, 0, 0) root:add_level(fine, gr.params.pixels)");
    assert_int_equal(mk_image_id(paint("p.lua", FLAT_VIEW "--pass id -D pixels=19.9"), 50, 50), 1);
    assert_int_equal(mk_image_id(paint("p.lua", FLAT_VIEW "--pass id -D pixels=20.1"), 50, 50), 0);
}

static void only_the_version_that_shows_shines(void **state) {
    const MkImage *image =
        paint_body("gr.ambient({0, 0, 0}) for i, color in ipairs{{1, 0, 0}, {0, 1, 0}} do local "
                   "version = gr.node('v') box('b', version) "
                   "local sun = gr.sunlight('s', color) sun:rotate('x', 90) version:add_child(sun) "
                   "root:add_level(version, 100 / i ^ 9) end",
                   FLAT_VIEW);
    assert_pixel(image, 50, 50, 0, 255, 0);
}

static void a_version_of_a_joint_toggles_it(void **state) {
    put_puppet("p.lua", "joint('j'):add_level(gr.mesh('cube', 'b'), 0)");
    put("l.events", FLAT_LOG "click 50 50\nexpect selected j\n");
    run(0, "manikin replay p.lua l.events");
}

static void levels_must_grow_coarser(void **state) {
    put_puppet("p.lua", LEVELS "\nplant:add_level(gr.node('late'), 9)");
    assert_contains(run(2, "manikin inspect p.lua").err,
                    "p.lua:2: error: this level starts at 9 pixels");
}

static void a_billboard_faces_the_eye_and_stays_upright(void **state) {
    for (int turn = 0; turn < 360; turn += 45) {
        const MkRect area = covered_area(
            paint_body(text_of("part('billboard', 'b'):scale(2, 3, 1) root:rotate('y', %d)", turn),
                       FLAT_VIEW "--pass id --cull back"));
        assert_true(area.width == 40 && area.height == 60);
    }
    assert_near(
        covered_area(paint_body("part('billboard', 'b'):scale(2, 3, 1) root:rotate('x', 60)",
                                FLAT_VIEW "--pass id"))
            .height,
        30, 1);
}

/* A post from the origin up to 2, and a ball at 1. */
#define POST                                                                                       \
    "local post = box('post', joint('post')) post:scale(0.2, 2, 0.2) post:translate(0, 1, 0) "     \
    "local bud = ball('bud', joint('bud')) bud:scale(0.2, 0.2, 0.2) bud:translate(-1, 1, 0) "      \
    "root:sway(0.25, 0, 4)"

static void wind_bends_by_the_square_of_the_height(void **state) {
    put_puppet("p.lua", POST);
    const double leans[] = {0, 1, 0, -1, 0, 1};
    for (size_t time = 0; time < MK_COUNT(leans); time++) {
        const MkImage *ids =
            paint("p.lua", text_of(FLAT_VIEW "--pass id --spheres exact --time %zu", time));
        assert_int_equal(mk_image_id(ids, 50, 49), 1);
        assert_int_equal(mk_image_id(ids, 50 + (int)(20 * leans[time]), 10), 1);
        for (int side = -1; side <= 1; side += 2)
            assert_int_equal(
                mk_image_id(ids, 30 + (int)(5 * leans[time]) + 3 * side - (side > 0 ? 0 : 1), 30),
                2);
    }
}

static void a_twig_sways_from_where_the_wind_has_put_it(void **state) {
    put_puppet("p.lua",
               "root:sway(0.25, 0, 4) local twig = joint('twig') twig:translate(0, 2, 0) "
               "twig:sway(0.5, 0, 4) ball('b', twig) joint('tip', twig):translate(0, 1, 0)");
    run(0, "manikin render p.lua --time 1 --size 8x8 --keypoints k.json");
    assert_string_equal(jq("map(.world)", "k.json"), "[[1,2,0],[1.5,3,0]]");
    assert_vec3(mk_column(&load("p.lua", "--time 1")->builder.scene.list.items[0].model, 3), 1, 2,
                0);
}

static void a_fitted_view_holds_what_bends_and_turns(void **state) {
    const char *const cases[][2] = {
        {POST " post:scale(1, 2, 1)", "--time 1 --camera fit"},
        {"part('billboard', 'b'):scale(3, 1, 1)", "--azimuth 90 --projection orthographic"}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        const MkRect area = covered_area(
            paint_body(cases[i][0], text_of("--size 60x120 --pass id %s", cases[i][1])));
        assert_true(area.x > 0 && area.x + area.width < 60 && area.width > 45);
    }
}

static void a_script_may_have_a_camera_of_its_own(void **state) {
    put_puppet("p.lua", "ball('b') gr.camera({0, 0, 10}, {0, 0, 0}, 20)");
    assert_string_equal(
        run(0, "manikin render p.lua --size 8x8 --state - | jq -c '.camera | [.eye, .fov]'").out,
        "[[0,0,10],20]\n");
    assert_string_equal(
        run(0, "manikin render p.lua --size 8x8 --camera course --state - | jq .camera.fov").out,
        "60\n");
    put_puppet("p.lua", "gr.camera({0, 0, 1}, {0, 0, 1})");
    assert_contains(run(2, "manikin inspect p.lua").err, "another point than the eye");
}

static void picks_follow_the_wind(void **state) {
    put_puppet("p.lua", POST);
    put("l.events",
        FLAT_LOG "click 70 11\nexpect selected\ntime 1\nclick 50 11\nexpect selected\nclick 70 "
                 "11\nexpect selected post\nclick 37 30\nexpect selected bud post\n");
    run(0, "manikin replay p.lua l.events");
}

static void every_pick_in_the_meadow_agrees_with_the_id_pass(void **state) {
    MkShot *meadow = load("@meadow", "--time 2 --look studio --size 160x120");
    const MkFrame frame = aimed_frame(meadow);
    const MkFrame whole = mk_frame_of_ids(&frame);
    const MkImage *ids = paint_frame(&whole);
    for (int i = 0; i < 30; i++) {
        uint32_t id = 0;
        assert_true(mk_pick(shared_painter(), &frame, 5 * i, 20 + 2 * i, &id, listening()));
        assert_int_equal(id, mk_image_id(ids, 5 * i, 20 + 2 * i));
    }
}

static void the_sierpinski_tetrahedron_has_four_times_the_parts_at_each_depth(void **state) {
    for (int depth = 0; depth < 7; depth += 2)
        assert_int_equal(load("@sierpinski", text_of("-D depth=%d", depth))->rig->part_count,
                         1 << 2 * depth);
}

RUN_TESTS(TEST(a_version_is_chosen_by_size_on_screen),
          TEST(distance_counts_and_antialiasing_does_not),
          TEST(a_versions_size_is_where_its_parts_are), TEST(only_the_version_that_shows_shines),
          TEST(a_version_of_a_joint_toggles_it), TEST(levels_must_grow_coarser),
          TEST(a_billboard_faces_the_eye_and_stays_upright),
          TEST(wind_bends_by_the_square_of_the_height),
          TEST(a_twig_sways_from_where_the_wind_has_put_it),
          TEST(a_fitted_view_holds_what_bends_and_turns),
          TEST(a_script_may_have_a_camera_of_its_own), TEST(picks_follow_the_wind),
          TEST(every_pick_in_the_meadow_agrees_with_the_id_pass),
          TEST(the_sierpinski_tetrahedron_has_four_times_the_parts_at_each_depth))
