/* Curves, against values worked out by hand. */
#include "support/support.h"

#include "documents/pose/clip_file.h"

static void release_clip(void *clip) {
    mk_clip_free(clip);
    free(clip);
}

static MkShot *shot;

/* For two joints, a and b, that turn from -90 to 90. Quotes are written as apostrophes. */
static const MkClip *clip_of(const char *json) {
    shot = load_body("ball('p', joint('b', joint('a')))", "");
    put_json("c.json", json);
    MkClip *clip = until_the_end(calloc(1, sizeof *clip), release_clip);
    return mk_clip_load_document("c.json", shot->rig, NULL, clip, listening()) ? clip : NULL;
}

static const MkPose *at(const MkClip *clip, double time) {
    assert_non_null(clip);
    mk_pose_rest(&shot->pose, shot->rig);
    shot->pose.time = time;
    mk_clip_play(clip, &shot->pose);
    return &shot->pose;
}

static double a_at(const MkClip *clip, double time) {
    return at(clip, time)->values[0];
}

#define KEY(time, a) "{'time': " #time ", 'joints': {'a': " #a "}}"

static void step_and_linear(void **state) {
    const MkClip *clip = clip_of("{'interpolation': 'linear', 'keys': [" KEY(
        1, 10) ", {'time': 3, 'interpolation': 'step', 'joints': {'a': 50}}, " KEY(4, -20) "]}");
    const double expected[][2] = {{-5, 10},    {1, 10},  {1.5, 20}, {3, 50},
                                  {3.999, 50}, {4, -20}, {1e9, -20}};
    for (size_t i = 0; i < MK_COUNT(expected); i++)
        assert_near(a_at(clip, expected[i][0]), expected[i][1], 1e-9);
}

static void hermite_is_smooth_and_never_overshoots(void **state) {
    /* From rest to rest: 3s^2 - 2s^3. */
    assert_near(a_at(clip_of("{'keys': [" KEY(0, 0) "," KEY(2, 64) "]}"), 0.5), 10, 1e-9);
    /* Secants of 10 and 30 give a slope of 15. Half way, the basis is 1/2, 1/8, 1/2, -1/8. */
    const MkClip *clip = clip_of(
        "{'keys': [" KEY(0, 0) "," KEY(1, 10) "," KEY(2, 40) "," KEY(2.1, 40) "," KEY(9, 39) "]}");
    assert_near(a_at(clip, 0.5), 5 - 15.0 / 8, 1e-9);
    assert_near(a_at(clip, 1.5), 25 + 15.0 / 8, 1e-9);
    for (int i = 0; i < 900; i++)
        assert_true(a_at(clip, i / 100.0) <= 40 && a_at(clip, i / 100.0) >= 0);
}

static void bezier_may_overshoot_a_key_but_not_a_limit(void **state) {
    /* At t = 1/2, x = 3/8 (0.1 + 0.3) + 1/8 = 0.275, and y = 3/8 (0.5 + 2.5) + 1/8 = 1.25. */
    assert_near(
        a_at(clip_of("{'ease': [0.1, 0.5, 0.3, 2.5], 'keys': [" KEY(0, 0) "," KEY(1, 40) "]}"),
             0.275),
        50, 1e-5);
    assert_near(
        a_at(clip_of("{'ease': [0.1, 0.5, 0.3, 2.5], 'keys': [" KEY(0, 0) "," KEY(1, 80) "]}"),
             0.275),
        90, 0);
    assert_near(
        a_at(clip_of("{'interpolation': 'bezier', 'keys': [" KEY(0, 0) "," KEY(1, 80) "]}"), 0.5),
        40, 1e-5);
}

static void a_joint_goes_by_the_keys_that_name_it(void **state) {
    const MkClip *clip = clip_of("{'interpolation': 'linear', 'keys': [" KEY(
        0, 0) ", {'time': 1, 'joints': {'b': 7}}, " KEY(4, 80) "]}");
    assert_near(a_at(clip, 1), 20, 1e-9);
    assert_near(at(clip, 0)->values[3], 7, 0);
}

static void orientation_takes_the_shortest_arc(void **state) {
    const MkClip *clip = clip_of("{'interpolation': 'linear', 'keys': [{'time': 0, 'orientation': "
                                 "{'y': 170}}, {'time': 1, 'orientation': {'y': -150}}]}");
    assert_vec3(mk_quat_rotatev(at(clip, 0.25)->orientation, mk_vec3(0, 0, 1)), 0, 0, -1);
    clip = clip_of("{'keys': [{'time': 0, 'orientation': [0, 0, 0, 1]}, {'time': 1, 'orientation': "
                   "[0, 0, 0, -1]}]}");
    assert_vec3(mk_quat_rotatev(at(clip, 0.5)->orientation, mk_vec3(0, 0, 1)), 0, 0, 1);
}

static void a_loop_closes_without_a_jerk(void **state) {
    const char *const loops[] = {
        "{'loop': true, 'keys': [" KEY(0, 0) "," KEY(1, 30) "," KEY(3, -30) "," KEY(4, 0) "]}",
        "{'loop': true, 'duration': 4, 'keys': [" KEY(0, 0) "," KEY(1, 30) "," KEY(3, -30) "]}"};
    for (size_t i = 0; i < MK_COUNT(loops); i++) {
        const MkClip *clip = clip_of(loops[i]);
        assert_string_equal(heard(), "");
        assert_near(a_at(clip, 4 + 1e-6), 30e-6, 1e-9);
        assert_near(a_at(clip, 4 - 1e-6), -30e-6, 1e-9);
        assert_near(a_at(clip, -3), 30, 1e-9);
    }
    clip_of("{'loop': true, 'keys': [" KEY(0, 0) "," KEY(1, 30) "]}");
    assert_contains(heard(), "a.x ends elsewhere than it starts");
}

static void a_stepped_loop_reaches_its_keys_in_every_round(void **state) {
    const MkClip *clip =
        clip_of("{'loop': true, 'duration': 0.4, 'interpolation': 'step', 'keys': [" KEY(
            0, 0) "," KEY(0.1, 10) "," KEY(0.2, 20) "," KEY(0.3, 30) "]}");
    for (int frame = 0; frame < 1000; frame++)
        assert_near(a_at(clip, frame / 10.0), frame % 4 * 10, 0);
}

static void a_named_camera_is_reached_the_short_way_round(void **state) {
    const MkClip *clip = clip_of("{'interpolation': 'linear', 'keys': [{'time': 0, 'camera': "
                                 "{'azimuth': 700}}, {'time': 2, 'camera': 'front'}]}");
    assert_near(mk_clip_camera(clip, 1).azimuth, 710, 1e-9);
}

static void a_scripts_loop_is_the_common_period_of_its_motions(void **state) {
    assert_near(
        load_body("ball('a'):spin('x', 2) ball('b'):swing('x', 9, -3) root:sway(1, 0, 0.5)", "")
            ->world->span.to,
        6, 1e-9);
    put_puppet("p.lua", "ball('a'):spin('x', 1) ball('b'):spin('x', math.pi)");
    assert_contains(run(0, "manikin animate p.lua --size 8x8 --count 2 -o f/").err,
                    "the film jumps");
}

static void a_loop_that_travels_goes_on(void **state) {
    const MkClip *clip = clip_of("{'loop': true, 'keys': [{'time': 0, 'position': [0, 0, 0]}, "
                                 "{'time': 2, 'position': [0, 0, 3]}]}");
    assert_vec3(at(clip, 6.5)->position, 0, 0, 9.75);
}

static void bad_clips_name_the_key(void **state) {
    const char *const cases[][2] = {
        {"{'keys': []}", "keys: this is a list of 0"},
        {"{'keys': [{'joints': {}}]}", "keys[0].time: this is missing"},
        {"{'keys': [" KEY(1, 0) "," KEY(1, 0) "]}", "keys[1].time: 1 is not after"},
        {"{'keys': [{'time': 0, 'joints': {'c': 1}}]}",
         "keys[0].joints.c: the puppet has no joint"},
        {"{'interpolation': 'cubic', 'keys': [" KEY(0, 0) "]}", "unknown choice 'cubic'"},
        {"{'duration': 1, 'keys': [" KEY(2, 0) "]}", "at least the last key's time"},
        {"{'ease': [2, 0, 0, 1], 'keys': [" KEY(2, 0) "]}", "each x from 0 to 1"},
        {"{'joints': {'a': 1}}", "this is a pose, not a clip"},
        {"{'keys': [{'time': 0, 'camera': {'azimuth': 0}}, {'time': 1, 'camera': {'eye': [0, 0, "
         "1]}}]}",
         "keep to one"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        assert_null(clip_of(cases[i][0]));
        assert_contains(heard(), cases[i][1]);
    }
}

static vec3s place_of(const char *body, const char *part, double time) {
    const MkShot *moving = load_body(body, text_of("--time %.15g", time));
    return mk_column(&moving->builder.scene.list.items[part_of(moving, part)].model, 3);
}

static void scripts_declare_motion_to_any_depth(void **state) {
    const char *moons =
        "local a = ball('a') a:translate(4, 0, 0) a:spin('y', 8) a:translate(0, 1, 0)\n"
        "local b = ball('b', a) b:translate(1, 0, 0) b:spin('z', -4, 0.25)";
    assert_vec3(place_of(moons, "a", 2), 0, 1, -4);
    assert_vec3(place_of(moons, "b", 2), 0, 0, -4);
    assert_vec3(place_of(moons, "b", 8e8 + 2), 0, 0, -4);
    assert_vec3(place_of("local a = ball('a') a:translate(0, -2, 0) a:swing('z', 30, 4)", "a", 1),
                1, -sqrt(3), 0);
    assert_vec3(place_of("ball('a'):drift(0, -8, 0, 4, 0.5)", "a", 3), 0, -2, 0);
    put_puppet("p.lua", "\nball('a'):spin('y', 0)");
    assert_contains(run(2, "manikin render p.lua").err, "p.lua:2: error: period must be");
}

static void the_walks_planted_foot_stays_put(void **state) {
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 15; i <= 36; i++) {
        MkShot *walker = load("@humanoid", text_of("--clip @walk --time %g", i / 100.0));
        mk_scene_builder_fill(&walker->builder, &walker->pose, NULL, false);
        const float z =
            walker->builder.scene.list.items[part_of(walker, "left_sole")].model.raw[3][2];
        least = fminf(least, z);
        most = fmaxf(most, z);
    }
    assert_true(most - least < 0.05); /* the body goes on by 0.66 */
}

static void what_a_clip_does_not_use_is_named(void **state) {
    put_json("p.json", "{'joints': {'a': 10}, 'camera': 'left'}");
    const MkClip *clip = clip_of(
        "{'keys': [{'time': 0, 'pose': 'p.json', 'interpolation': 'step', 'ease': [0, 0, 1, 1]}, "
        "{'time': 1, 'joints': {'a': 20}, 'camera': {'height': 3}}, {'time': 2, 'pose': "
        "'p.json'}]}");
    assert_contains(heard(), "keys[0].pose: a clip does not use the camera");
    assert_contains(heard(), "keys[0].ease: this shapes only");
    assert_contains(heard(), "\"height\" counts only in an orthographic view");
    assert_near(a_at(clip, 1), 20, 1e-9);
    assert_near(a_at(clip, 2), 10, 1e-9);
}

RUN_TESTS(TEST(what_a_clip_does_not_use_is_named), TEST(step_and_linear),
          TEST(hermite_is_smooth_and_never_overshoots),
          TEST(bezier_may_overshoot_a_key_but_not_a_limit),
          TEST(a_joint_goes_by_the_keys_that_name_it), TEST(orientation_takes_the_shortest_arc),
          TEST(a_loop_closes_without_a_jerk), TEST(a_stepped_loop_reaches_its_keys_in_every_round),
          TEST(a_named_camera_is_reached_the_short_way_round),
          TEST(a_scripts_loop_is_the_common_period_of_its_motions),
          TEST(a_loop_that_travels_goes_on), TEST(bad_clips_name_the_key),
          TEST(scripts_declare_motion_to_any_depth), TEST(the_walks_planted_foot_stays_put))
