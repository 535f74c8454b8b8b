/* Pose and camera files. */
#include "support/support.h"

#define SMALL "manikin render @humanoid --size 96x96 "

static void json_and_lua_spell_the_same_pose(void **state) {
    put("p.json", "{\"version\": 1, \"name\": \"n\", \"joints\": {\"left_elbow\": -45, \"head\": "
                  "{\"x\": 10, \"y\": -20.5}},\n"
                  "\"position\": [1, 0, 0.1], \"orientation\": [0, 1, 0, 0], \"camera\": {\"eye\": "
                  "[0, 2, 8], \"target\": [0, 0, 0], \"fov\": 50}}");
    put("p.lua",
        "return {joints = {left_elbow = -90 / 2, head = {x = 10, y = gr.params.y}}, position = {1, "
        "0, 0.1},\n"
        "orientation = {0, 1, 0, 0}, camera = {eye = {0, 2, 8}, target = {0, 0, 0}, fov = 50}}");
    put_puppet("r.lua",
               "ball('a', joint('left_elbow')) ball('b', joint('head', root, nil, {-30, 0, 30}))");
    run(0, "manikin render r.lua --pose p.json --state a.json && manikin render r.lua --pose p.lua "
           "-D y=-20.5 --state b.json && cmp a.json b.json");
    assert_string_equal(
        jq("[.joints, .position, .orientation, .camera.eye, .camera.fov]", "a.json"),
        "[{\"left_elbow\":{\"x\":-45,\"y\":0,\"z\":0},\"head\":{\"x\":10,\"y\":-20.5,\"z\":0}},[1,"
        "0,0.1],[0,1,0,0],[0,2,8],50]");
}

static void empty_documents_are_the_rest_pose(void **state) {
    put("e.lua", "return {joints = {}}");
    run(0, SMALL "-o a.png && " SMALL "--pose e.lua -o b.png && echo {} | " SMALL
                 "--pose - -o c.png && cmp a.png b.png && cmp a.png c.png");
}

static void a_state_draws_the_same_picture_again(void **state) {
    const char *const views[] = {"", "--azimuth 33 --elevation 12", "--camera iso", "--camera top"};
    for (size_t i = 0; i < MK_COUNT(views); i++)
        run(0,
            SMALL "--pose @dance --set head.y=1.23456789 %s --state a.json -o a.png && " SMALL
                  "--strict --pose a.json --state b.json -o b.png && cmp a.png b.png && cmp a.json "
                  "b.json",
            views[i]);
}

static void a_bare_number_sets_the_main_axis(void **state) {
    const MkShot *shot = load_body("ball('b', joint('j', root, {0, 0, 0}, {0, 0, 0}, {-9, 0, 9}))",
                                   "--pose {\"joints\":{\"j\":4}}");
    assert_near(shot->pose.values[MK_AXIS_Z], 4, 0);
}

static void set_comes_after_the_pose_and_is_clamped(void **state) {
    assert_contains(run(0, SMALL "--set right_elbow=-500 --pose @wave --state s.json").err,
                    "warning: --set: right_elbow.x = -500 is out of range, and is clamped to -140");
    assert_string_equal(jq(".joints | [.right_elbow.x, .left_elbow.x]", "s.json"), "[-140,-18]");
    run(2, SMALL "--set right_elbow=-500 --strict -o strict.png");
    assert_false(exists("strict.png"));
}

static void an_option_beats_the_poses_camera(void **state) {
    put("p.json", "{\"camera\": {\"eye\": [1, 2, 3], \"target\": [0, 0, -8]}}");
    run(0, SMALL "--pose p.json --camera course --state a.json && " SMALL
                 "--camera p.json --state b.json && " SMALL
                 "--pose p.json --projection orthographic --state c.json");
    assert_string_equal(jq(".camera.eye", "a.json"), "[0,0,0]");
    assert_string_equal(jq(".camera.eye", "b.json"), "[1,2,3]");
    assert_string_equal(jq(".camera | [.eye, .projection]", "c.json"),
                        "[[1,2,3],\"orthographic\"]");
}

static void a_camera_file_may_ask_for_a_fitted_view(void **state) {
    put("c.lua", "return {azimuth = 40, elevation = 15, projection = 'orthographic'}");
    assert_int_equal(
        count_different(paint("@humanoid", "--size 96x96 --camera c.lua"),
                        paint("@humanoid",
                              "--size 96x96 --azimuth 40 --elevation 15 --projection orthographic"),
                        0),
        0);
    const MkImage *ball = paint_body(
        "ball('b')",
        "--size 100x100 --spheres exact --camera {\"projection\":\"orthographic\",\"height\":4}");
    assert_int_equal(covered_area(ball).width, 50);
}

static void auto_fits_only_what_the_course_would_cut(void **state) {
    put_puppet("in.lua", "ball('b'):translate(0, 4.6, -10)");
    put_puppet("out.lua",
               "ball('b'):translate(0, 4.7, -10)"); /* the limit is 10 tan 30 - 1 / cos 30 = 4.62 */
    assert_string_equal(run(0, "manikin render in.lua --state in.json").err, "");
    assert_contains(run(0, "manikin render out.lua --strict --state out.json").err,
                    "note: the puppet is not wholly in the course camera's view");
    assert_string_equal(jq(".camera.eye", "in.json"), "[0,0,0]");
    assert_string_equal(jq(".camera.target", "out.json"), "[0,4.7,-10]");
}

static void bad_documents_name_the_key_or_line(void **state) {
    const char *const cases[][3] = {
        {"f.json", "{\n\"joints\": {\"head\": 1,}}", "f.json:2: error: this is not valid JSON"},
        {"f.json", "{\"joints\": {\"head\": NaN}}", "write a finite number"},
        {"f.json", "{\"joints\": {\"head\": 1e999}}", "write a finite number"},
        {"f.json", "{\"joints\": {\"head\": 1, \"head\": 2}}", "give each key once"},
        {"f.json", "{\"joint\": {}}",
         "f.json: error: joint: unknown key 'joint'\n  did you mean 'joints'?"},
        {"f.json", "{\"joints\": {\"left_elbo\": 1}}",
         "joints.left_elbo: the puppet has no joint 'left_elbo'\n  did you mean 'left_elbow'?"},
        {"f.json", "{\"joints\": {\"head\": {\"w\": 1}}}", "joints.head.w: unknown key 'w'"},
        {"f.json", "{\"joints\": {\"head\": \"10\"}}", "joints.head: this is the text \"10\""},
        {"f.json", "{\"position\": [1, 2]}", "position: this is a list of 2"},
        {"f.json", "{\"position\": [1, 2, 1e300]}", "position[2]: this is 1e+300"},
        {"f.json", "{\"orientation\": [0, 0, 0, 0]}", "has no length"},
        {"f.json", "{\"version\": 2, \"novel\": 1}", "upgrade Manikin"},
        {"f.json", "[]", "write an object"},
        {"f.json", "{\"camera\": {\"eye\": [1, 1, 1], \"target\": [1, 1, 1]}}",
         "camera.eye: the eye is at its target"},
        {"f.json", "{\"camera\": {\"eye\": [0, 1, 0], \"target\": [0, 0, 0], \"up\": [0, 2, 0]}}",
         "along the line of sight"},
        {"f.json", "{\"camera\": {\"fov\": 180}}", "camera.fov"},
        {"f.json", "{\"camera\": {\"near\": 0}}", "camera.near"},
        {"f.json", "{\"camera\": {\"near\": 2, \"far\": 1}}", "camera.far"},
        {"f.json", "{\"camera\": {\"eye\": [0, 0, 1], \"azimuth\": 3}}", "camera.azimuth"},
        {"f.lua", "return {joints = {head = 0/0}}",
         "f.lua: error: joints.head: this is not a finite number"},
        {"f.lua", "\nreturn {", "f.lua:2: error"},
        {"f.lua", "local t = {} t.joints = t return t", "holds itself"},
        {"f.lua", "return {position = {1, 2, z = 3}}", "position: this table is neither"},
        {"f.lua", "x = 1", "does not return a table"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        put(cases[i][0], cases[i][1]);
        assert_contains(run(2, SMALL "--pose %s", cases[i][0]).err, cases[i][2]);
    }
    assert_false(exists("humanoid.png"));
}

static void a_value_that_the_projection_does_not_use_is_named(void **state) {
    assert_contains(run(0, SMALL "--camera '{\"height\": 3}'").err, "only in an orthographic view");
    assert_contains(run(0, SMALL "--pose '{\"camera\": {\"projection\": \"orthographic\", "
                                 "\"height\": 3, \"fov\": 9}}'")
                        .err,
                    "\"fov\" does not count");
}

RUN_TESTS(TEST(a_value_that_the_projection_does_not_use_is_named),
          TEST(json_and_lua_spell_the_same_pose), TEST(empty_documents_are_the_rest_pose),
          TEST(a_state_draws_the_same_picture_again), TEST(a_bare_number_sets_the_main_axis),
          TEST(set_comes_after_the_pose_and_is_clamped), TEST(an_option_beats_the_poses_camera),
          TEST(a_camera_file_may_ask_for_a_fitted_view),
          TEST(auto_fits_only_what_the_course_would_cut), TEST(bad_documents_name_the_key_or_line))
