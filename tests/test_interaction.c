/* The course's interface, statement by statement, on the state machine alone. */
#include "support/sessions.h"

/* Six parts, 10 from the eye, so that a step is 0.01. */
#define PUPPET                                                                                     \
    "local none = {0, 0, 0} root:translate(0, 0, -10) "                                            \
    "local forearm = ball('forearm', joint('elbow', root, {-20, 0, 30})) "                         \
    "ball('skull', joint('head', root, {-40, 0, 40}, {-50, 0, 50})) "                              \
    "ball('hand', joint('twist', root, none, {-60, 5, 60})) "                                      \
    "ball('torso') ball('watch', forearm) ball('bolt', joint('rigid', root, none))"
#define FOREARM "click 10 0"
#define SKULL "click 30 0"
#define HAND "click 40 0"
#define TORSO "click 50 0"
#define WATCH "click 20 0"
#define BOLT "click 60 0"
#define BEND_10 "drag middle 0 100 0 60"

static MkSession *after_with(const char *options, const char *lines) {
    MkSession *session = start_session(load_body(PUPPET, options), mk_camera_course());
    play(session, lines);
    return session;
}

static MkSession *after(const char *lines) {
    return after_with("", lines);
}

static vec3s turned(const MkSession *session, float x, float y, float z) {
    const mat4s rotation = mk_quat_mat4(session->pose.orientation);
    return mk_transform_vector(&rotation, mk_vec3(x, y, z));
}

static void it_starts_in_position_mode_with_only_the_zbuffer(void **state) {
    const MkSwitches on =
        after("expect mode position; expect selected; expect undo 0; expect redo 0; expect message")
            ->switches;
    assert_true(on.zbuffer && on.panel && !on.circle && !on.backface && !on.frontface);
}

static void p_and_j_choose_the_mode(void **state) {
    after("key J; expect mode joints; key J; expect mode joints; key P; expect mode position");
}

static void the_left_button_moves_along_the_screen(void **state) {
    assert_vec3(after("drag left 100 100 300 50")->pose.position, 2, 0.5, 0);
}

static void it_does_so_however_the_puppet_is_turned(void **state) {
    assert_vec3(after("drag right 400 300 550 300; drag left 0 0 100 0")->pose.position, 1, 0, 0);
}

static void the_middle_button_moves_away_and_closer(void **state) {
    assert_vec3(after("drag middle 0 300 77 100")->pose.position, 0, 0, -2);
    assert_vec3(after("drag middle 0 100 0 200")->pose.position, 0, 0, 1);
}

static void drags_follow_the_camera(void **state) {
    const MkCamera from_the_right = {
        .eye = {{20, 0, -10}}, .target = {{0, 0, -10}}, .up = {{0, 1, 0}}};
    MkSession *session = start_session(load_body(PUPPET, ""), from_the_right);
    play(session, "drag left 0 0 100 0; drag middle 0 0 0 50; drag right 400 300 400 450");
    assert_vec3(session->pose.position, 1, 0, -2);
    assert_vec3(turned(session, 1, 0, 0), 0, -1, 0);
}

static void the_trackball_has_a_quarter_of_the_smaller_side_as_radius(void **state) {
    assert_vec3(turned(after("drag right 400 300 475 300"), 0, 0, 1), 0.5, 0, 0.86603);
    assert_vec3(turned(after("drag right 400 300 400 150 7"), 0, 0, 1), 0, 1, 0);
    assert_vec3(turned(after("resize 200 600; drag right 100 300 125 300"), 0, 0, 1), 0.5, 0,
                0.86603);
}

static void outside_the_trackball_the_pointer_is_on_its_rim(void **state) {
    assert_vec3(turned(after("drag right 700 300 400 -900"), 1, 0, 0), 0, 1, 0);
    assert_vec3(turned(after("drag right 600 300 790 300"), 0, 0, 1), 0, 0, 1);
    assert_vec3(turned(after("drag right 700 300 100 300"), 1, 0, 0), -1, 0, 0);
}

static void later_turns_act_in_view_space(void **state) {
    assert_vec3(turned(after("drag right 400 300 550 300; drag right 400 300 400 450"), 0, 1, 0), 0,
                0, 1);
}

static void the_trackball_turns_about_the_puppets_own_origin(void **state) {
    MkShot *shot = load_body(PUPPET, "");
    MkSession *session = start_session(shot, mk_camera_course());
    play(session, "drag left 0 0 300 0; drag right 400 300 500 350");
    mk_session_frame(session);
    assert_vec3(mk_column(&shot->builder.scene.world[0], 3), 3, 0, -10);
}

static void buttons_held_together_all_act(void **state) {
    const MkSession *session =
        after("move 400 300; press left; press middle; press right; move 400 225");
    assert_vec3(session->pose.position, 0, 0.75, -0.75);
    assert_vec3(turned(session, 0, 0, 1), 0, 0.5, 0.86603);
}

static void each_mode_leaves_the_others_things_alone(void **state) {
    after(FOREARM "; expect selected; key J;" FOREARM "; key P;" BEND_10
                  "; expect joint elbow 0; expect undo 0; expect selected elbow");
    const MkSession *session =
        after("key J; drag left 0 0 99 99; drag middle 0 0 99 99; drag right 400 300 450 300");
    assert_vec3(session->pose.position, 0, 0, 0);
    assert_vec3(turned(session, 0, 0, 1), 0, 0, 1);
}

static void a_press_on_a_part_toggles_the_joint_above_it(void **state) {
    after("key J; move 10 0; press left; expect selected elbow; move 20 0; release left; expect "
          "selected elbow;" FOREARM "; expect selected");
}

static void several_joints_can_be_selected(void **state) {
    after("key J;" FOREARM ";" HAND ";" SKULL "; expect selected head elbow twist;" HAND
          "; expect selected head elbow");
}

static void other_geometry_has_no_effect(void **state) {
    after("key J;" SKULL ";" TORSO ";" WATCH ";" BOLT
          "; click 0 0; click 10 -0.5; click 10 600; click 10 0 right; expect selected head");
    after_with("--pick nearest", "key J;" WATCH ";" TORSO ";" BOLT "; expect selected elbow");
}

static void selection_changes_the_material(void **state) {
    MkShot *shot = load_body(PUPPET, "");
    MkSession *session = start_session(shot, mk_camera_course());
    play(session, "key J;" FOREARM);
    const MkDrawItem *items = mk_session_frame(session).list->items;
    assert_true(items[part_of(shot, "forearm")].material.kd.y < 0.5F);
    assert_vec3(items[part_of(shot, "watch")].material.kd, 1, 1, 1);
}

static void the_middle_button_turns_every_selected_main_axis(void **state) {
    after("key J;" FOREARM ";" HAND "; drag middle 0 100 500 60; expect joint elbow x 10; expect "
          "joint twist y 15; expect joint head x 0");
}

static void angles_are_clamped_at_each_move(void **state) {
    after("key J;" FOREARM "; move 0 0; press middle; move 0 -999; expect joint elbow 30; move 0 "
          "-995; expect joint elbow 29; move 0 999; expect joint elbow -20");
}

static void the_right_button_turns_only_a_selected_head(void **state) {
    after("key J;" HAND "; drag right 0 0 40 40; expect joint head y 0; expect joint twist y 5; "
          "expect undo 0;" SKULL
          "; drag right 0 0 40 40; expect joint head y 10; expect joint head x 0; drag right 0 0 "
          "-999 0; expect joint head y -50");
}

static void the_head_turns_while_other_joints_bend(void **state) {
    after("key J;" SKULL ";" FOREARM
          "; move 0 100; press middle; press right; move 80 60; expect joint head y 20; expect "
          "joint head x 10; expect joint elbow 10");
}

static void a_head_that_only_turns_ignores_the_middle_button(void **state) {
    after_with("--head twist",
               "key J;" HAND ";" BEND_10
               "; expect joint twist y 5; drag right 0 0 40 0; expect joint twist y 15");
}

static void a_release_pushes_the_angles(void **state) {
    after("key J;" FOREARM "; move 0 100; press middle; move 0 80; move 0 60; expect undo 0; "
          "release middle; expect undo 1");
}

static void a_release_that_changed_nothing_pushes_nothing(void **state) {
    after("key J;" FOREARM "; press middle; move 10 40; move 10 0; release middle; release right; "
          "expect undo 0;" BEND_10 "; key U;" SKULL "; expect redo 1");
}

static void undo_and_redo_walk_the_stack(void **state) {
    after("key J;" FOREARM ";" BEND_10 ";" BEND_10
          "; key U; expect joint elbow 10; expect undo 1; expect redo 1; menu Edit Undo; expect "
          "joint elbow 0;"
          "key R; expect joint elbow 10; menu Edit Redo; expect joint elbow 20; expect redo 0");
}

static void a_new_change_drops_the_entries_above(void **state) {
    after("key J;" FOREARM ";" BEND_10 ";" BEND_10
          "; key U; key U; drag middle 0 0 0 4; expect redo 0; expect undo 1; key R; expect joint "
          "elbow -1");
}

static void both_ends_of_the_stack_give_feedback(void **state) {
    after("key U; expect message \"nothing to undo\"; move 1 1; release left; expect message "
          "\"nothing to undo\"; key R; expect message \"nothing to redo\";"
          "expect undo 0; key C; expect message; key U; press right; expect message");
}

static void undo_touches_only_angles(void **state) {
    assert_vec3(
        after(
            "key J;" FOREARM ";" BEND_10 ";" SKULL
            "; key P; drag left 0 0 100 0; key U; expect joint elbow 0; expect selected elbow head")
            ->pose.position,
        1, 0, 0);
}

static void a_command_ends_a_drag_first(void **state) {
    after("key J;" FOREARM
          "; move 0 100; press middle; move 0 60; key U; expect joint elbow 0; expect redo 1; move "
          "0 0; release middle; expect joint elbow 0; expect redo 1");
}

/* From a starting pose that is not the rest pose, with everything changed. */
static MkSession *disturbed_then(const char *lines) {
    MkSession *session = after_with(
        "--pose {\"position\":[0,1,0],\"orientation\":{\"z\":90},\"joints\":{\"elbow\":3}}",
        "drag left 0 0 100 0; drag right 400 300 550 300; key J;" FOREARM ";" BEND_10 ";" BEND_10
        "; key U");
    play(session, lines);
    return session;
}
#define JOINTS_KEPT "; expect joint elbow 13; expect undo 1; expect redo 1; expect selected elbow"
#define JOINTS_RESET "; expect joint elbow 3; expect undo 0; expect redo 0; expect selected"

static void each_reset_restores_its_share_of_the_start(void **state) {
    const struct {
        const char *lines;
        bool position, orientation;
    } resets[] = {
        {"key I" JOINTS_KEPT, true, false},
        {"menu Application Reset Position" JOINTS_KEPT, true, false},
        {"key O" JOINTS_KEPT, false, true},
        {"menu Application Reset Orientation" JOINTS_KEPT, false, true},
        {"key S" JOINTS_RESET, false, false},
        {"menu Application \"Reset Joints\"" JOINTS_RESET, false, false},
        {"key A" JOINTS_RESET, true, true},
        {"menu application reset all" JOINTS_RESET, true, true},
    };
    for (size_t i = 0; i < MK_COUNT(resets); i++) {
        const MkSession *session = disturbed_then(resets[i].lines);
        assert_near(session->pose.position.x, resets[i].position ? 0 : 1.005, 1e-3);
        assert_near(session->pose.position.y, 1, 1e-6);
        assert_vec3(turned(session, 0, -1, 0), resets[i].orientation, 0, -!resets[i].orientation);
    }
}

static void quit_ends_the_session(void **state) {
    assert_true(after("key Q")->has_quit && after("menu Application Quit")->has_quit &&
                !after("key A")->has_quit);
}

static void options_toggle_independently(void **state) {
    const char *const keys[] = {"key C", "key Z", "key B", "key F", "key M"};
    const char *const items[] = {"menu Options Circle", "menu Options Z-buffer",
                                 "menu Options Backface culling", "menu Options Frontface culling",
                                 "key m"};
    MkShot *shot = load_body(PUPPET, "");
    for (unsigned flipped = 0; flipped < 32; flipped++) {
        MkSession *session = start_session(shot, mk_camera_course());
        for (size_t i = 0; i < MK_COUNT(keys); i++)
            play(session, flipped >> i & 1 ? items[i] : text_of("%s;%s", keys[i], items[i]));
        const MkStyle style = mk_session_frame(session).style;
        assert_int_equal(style.circle | style.no_zbuffer << 1 | style.cull << 2 |
                             !session->switches.panel << 4,
                         flipped);
    }
}

RUN_TESTS(TEST(it_starts_in_position_mode_with_only_the_zbuffer), TEST(p_and_j_choose_the_mode),
          TEST(the_left_button_moves_along_the_screen),
          TEST(it_does_so_however_the_puppet_is_turned),
          TEST(the_middle_button_moves_away_and_closer), TEST(drags_follow_the_camera),
          TEST(the_trackball_has_a_quarter_of_the_smaller_side_as_radius),
          TEST(outside_the_trackball_the_pointer_is_on_its_rim),
          TEST(later_turns_act_in_view_space),
          TEST(the_trackball_turns_about_the_puppets_own_origin),
          TEST(buttons_held_together_all_act), TEST(each_mode_leaves_the_others_things_alone),
          TEST(a_press_on_a_part_toggles_the_joint_above_it), TEST(several_joints_can_be_selected),
          TEST(other_geometry_has_no_effect), TEST(selection_changes_the_material),
          TEST(the_middle_button_turns_every_selected_main_axis),
          TEST(angles_are_clamped_at_each_move), TEST(the_right_button_turns_only_a_selected_head),
          TEST(the_head_turns_while_other_joints_bend),
          TEST(a_head_that_only_turns_ignores_the_middle_button), TEST(a_release_pushes_the_angles),
          TEST(a_release_that_changed_nothing_pushes_nothing), TEST(undo_and_redo_walk_the_stack),
          TEST(a_new_change_drops_the_entries_above), TEST(both_ends_of_the_stack_give_feedback),
          TEST(undo_touches_only_angles), TEST(a_command_ends_a_drag_first),
          TEST(each_reset_restores_its_share_of_the_start), TEST(quit_ends_the_session),
          TEST(options_toggle_independently))
