/* Models in sessions: picks on skins, highlights, the three axes, morphs and reloading. */
#include "support/gltf.h"

#include "session/replay/log_header.h"
#include "session/replay/reload.h"
#include "session/skin_picking.h"

/* In FLAT_LOG the bar covers x from 40 to 60, and y from 10 at its top to 50 at its foot. */
static Run replay_bar(int status, const char *lines, const char *options) {
    put_skinned_bar("bar.glb");
    put("a.events", text_of(FLAT_LOG "%s", lines));
    return run(status, "manikin replay bar.glb a.events %s", options);
}

/* Two squares from -1 to 1, in one mesh. That of "far" is listed first, and lies behind that of
 * "near". The far one faces +z, and the near one -z. */
static void put_layers(const char *material) {
    put_gltf("layers.gltf",
             text_of("'nodes': [{'mesh': 0, 'skin': 0}, {'name': 'far'}, {'name': 'near'}],"
                     "'skins': [{'joints': [1, 2]}], 'materials': [{'doubleSided': true}, %s],"
                     "'meshes': [{'primitives': [{'mode': 5, 'material': 0, 'attributes': {"
                     " 'POSITION': <VEC3 f32 -1 -1 0  1 -1 0  -1 1 0  1 1 0>,"
                     " 'JOINTS_0': <VEC4 u8 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0>,"
                     " 'WEIGHTS_0': <VEC4 f32 1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0>}},"
                     "{'mode': 5, 'material': 1, 'attributes': {"
                     " 'POSITION': <VEC3 f32 1 -1 1  -1 -1 1  1 1 1  -1 1 1>,"
                     " 'JOINTS_0': <VEC4 u8 1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0>,"
                     " 'WEIGHTS_0': <VEC4 f32 1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0>}}]}]",
                     material));
}

static void a_click_selects_the_joint_that_weighs_most_on_the_posed_skin(void **state) {
    const Run ran = replay_bar(0,
                               "click 50 31\nexpect selected hip\nclick 50 31\n"
                               "click 50 28\nexpect selected knee\n"
                               "set hip.z 90\n"
                               "click 15 50\nexpect selected\n"
                               "click 45 50\nexpect selected hip\n",
                               "--trace --state s.json");
    assert_contains(ran.out, "picked 'bar' where 'knee' weighs most; selected knee\n");
    assert_string_equal(jq(".interaction.selected", "s.json"), "[\"hip\"]");
}

static void every_pixel_of_a_skin_selects_a_joint(void **state) {
    put_skinned_bar("bar.glb");
    MkShot *shot = load("bar.glb", "--size 48x48 --camera iso --set knee.z=37 --pass id");
    const MkFrame frame = aimed_frame(shot);
    const MkImage *ids = paint_frame(&frame);
    int counts[2] = {0};
    for (int y = 0; y < ids->height; y++) {
        for (int x = 0; x < ids->width; x++) {
            if (mk_image_id(ids, x, y) == 0)
                continue;
            const uint32_t joint = mk_pick_skin_joint(&frame, shot->rig, 0, x, y);
            assert_true(joint < 2);
            counts[joint]++;
        }
    }
    assert_true(counts[0] > 50 && counts[1] > 50);
}

static void a_ray_that_just_misses_takes_the_nearest_triangle(void **state) {
    put_skinned_bar("bar.glb");
    MkShot *shot = load("bar.glb", FLAT_VIEW "--set hip.tx=0.01");
    const MkFrame frame = aimed_frame(shot);
    assert_int_equal(mk_pick_skin_joint(&frame, shot->rig, 0, 60, 15), joint_of(shot, "knee"));
    assert_int_equal(mk_pick_skin_joint(&frame, shot->rig, 0, 61, 15), MK_NONE);
}

static void a_click_passes_through_what_is_not_drawn(void **state) {
    put("a.events", FLAT_LOG "click 45 42\nexpect selected near\nkey S\n"
                             "key B\nclick 45 42\nexpect selected far\n");
    put_layers("{'doubleSided': true}");
    run(0, "manikin replay layers.gltf a.events");
    put("b.events", FLAT_LOG "click 45 42\nexpect selected far\n");
    put_layers("{'doubleSided': true, 'alphaMode': 'BLEND',"
               " 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0]}}");
    run(0, "manikin replay layers.gltf b.events");
    put_layers("{}");
    run(0, "manikin replay layers.gltf b.events");
}

static void only_the_region_of_a_selected_joint_is_highlighted(void **state) {
    replay_bar(0, "snapshot plain\ntoggle knee\nsnapshot knee\n", "--snapshots . --aa 1");
    const MkImage *knee = read_png("knee.png");
    assert_int_equal(count_different(read_png("plain.png"), knee, 0), 20 * 20);
    const MkColor color = mk_image_color(knee, 50, 20);
    assert_true(color.r > color.g + 80 && color.b > color.g + 50);
}

static void the_mouse_turns_a_joint_about_each_axis_without_limits(void **state) {
    const Run ran = replay_bar(0,
                               "click 50 15\n"
                               "drag middle 0 0 0 -720\ndrag middle 0 0 0 -80\n"
                               "drag right 0 0 40 0\n"
                               "key N\nkey N\ndrag middle 0 0 0 120\n"
                               "expect joint knee x 200\nexpect joint knee y 10\n"
                               "expect joint knee z -30\n"
                               "key U\nexpect joint knee z 0\nkey R\nexpect joint knee z -30\n"
                               "key S\nexpect joint knee x 0\nexpect undo 0\n",
                               "--trace --state s.json");
    assert_contains(ran.out, "knee.x 0 -> 180; undo 1");
    assert_string_equal(jq(".interaction.axis", "s.json"), "\"z\"");
}

static void a_morph_is_set_by_name_and_a_slide_is_one_step(void **state) {
    const Run ran = replay_bar(0,
                               "slide wide 0.2\nslide wide 0.4\nset wide 1.5\nexpect undo 1\n"
                               "slide morph.wide 0.1\nkey U\nexpect morph wide 1.5\n"
                               "key U\nexpect morph wide 0\nkey R\n",
                               "--trace --state s.json");
    assert_contains(ran.out, "key U  =>  wide 1.5 -> 0; undo 0, redo 2\n");
    assert_string_equal(jq(".morphs.wide", "s.json"), "1.5");
    assert_contains(replay_bar(1, "expect morph wide 1\n", "").err, "wide to be 1, found 0");
    assert_contains(replay_bar(2, "set wid 1\n", "").err, "a.events:4: error: ");
    assert_contains(replay_bar(2, "expect morph wid 1\n", "").err, "'wide'");
    assert_contains(replay_bar(0, "set knee.z 5\nexpect undo 0\n", "--clip bend --trace").out,
                    "the clip drives that joint");
}

static void set_keeps_to_the_limits_of_a_scripts_joint(void **state) {
    put_puppet("p.lua", "local j = gr.joint('j', {-10, 0, 20}, {0, 0, 0}) root:add_child(j) "
                        "ball('b', j)");
    put("a.events", FLAT_LOG "set j 50\nexpect joint j 20\nkey U\nexpect joint j 0\n");
    run(0, "manikin replay p.lua a.events");
}

static void an_exercise_clicks_on_the_skin_and_names_hidden_bones(void **state) {
    put_skinned_bar("bar.gltf");
    run(0, "jq '.nodes[2].children = [3] | .nodes += [{name: \"tip\"}]' bar.gltf >tip.gltf");
    assert_string_equal(
        run(0, "manikin replay tip.gltf --exercise --size 96x96 --record e.events").out,
        "exercised   hip\nexercised   knee\nby-name     tip\n"
        "3 of 3 movable joints exercised\n");
    assert_contains(slurp("e.events"), "expect joint knee z 181\n");
    run(0, "manikin replay tip.gltf e.events");
}

static void a_reload_keeps_turns_weights_and_their_history(void **state) {
    put_skinned_bar("bar.gltf");
    put("a.events", FLAT_LOG "set knee.z 200\nset knee.tx 3\nset wide 2\n");
    MkReplay replay = {0};
    const MkOptions options = mk_options_default();
    MkDiag *diag = listening();
    assert_true(mk_replay_open(&replay, "bar.gltf", "a.events", &options, diag) &&
                mk_replay_start(&replay, MK_REPLAY_INTERACTIVE, NULL, diag) &&
                mk_replay_play_log(&replay, diag));
    run(0, "jq '.nodes[2].children = [3] | .nodes += [{name: \"tip\"}]' bar.gltf >new && "
           "mv new bar.gltf");
    assert_true(mk_replay_reload(&replay, diag));
    assert_int_equal(replay.shot.rig->joint_count, 3);
    const MkSession *session = &replay.session;
    const uint32_t weight = replay.shot.rig->morphs.items[0].dof;
    assert_near(mk_session_dof_value(session, dof_of(&replay.shot, "knee.z")), 200, 0);
    assert_near(mk_session_dof_value(session, dof_of(&replay.shot, "knee.tx")), 3, 0);
    assert_near(mk_session_dof_value(session, weight), 2, 0);
    assert_true(mk_session_act(&replay.session, MK_ACTION_UNDO, diag));
    assert_near(mk_session_dof_value(session, weight), 0, 0);
    mk_replay_free(&replay);
}

RUN_TESTS(TEST(a_click_selects_the_joint_that_weighs_most_on_the_posed_skin),
          TEST(every_pixel_of_a_skin_selects_a_joint),
          TEST(a_ray_that_just_misses_takes_the_nearest_triangle),
          TEST(a_click_passes_through_what_is_not_drawn),
          TEST(only_the_region_of_a_selected_joint_is_highlighted),
          TEST(the_mouse_turns_a_joint_about_each_axis_without_limits),
          TEST(a_morph_is_set_by_name_and_a_slide_is_one_step),
          TEST(set_keeps_to_the_limits_of_a_scripts_joint),
          TEST(an_exercise_clicks_on_the_skin_and_names_hidden_bones),
          TEST(a_reload_keeps_turns_weights_and_their_history))
