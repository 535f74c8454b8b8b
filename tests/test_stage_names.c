/* Names and paths in scripts and stages, and what a stage says of input that it does not use. */
#include "support/support.h"

#include "scene/node_names.h"

static void lua_files_are_found_through_backslashes(void **state) {
    run(0, "mkdir -p in/limbs");
    put("in/limbs/leg.lua", "return gr.mesh('cube', 'leg')");
    put("outside.lua", "return gr.node('outside')");
    const char *const calls[] = {"dofile([[limbs\\leg.lua]])", "loadfile([[.\\limbs\\leg.lua]])()",
                                 "require([[limbs\\leg]])", "require([[.\\limbs\\leg]])"};
    for (size_t i = 0; i < MK_COUNT(calls); i++) {
        put("in/p.lua", text_of("return %s", calls[i]));
        assert_contains(run(0, "manikin inspect in/p.lua").out, "leg  (part 1");
    }
    put("in/p.lua", "return dofile([[..\\outside.lua]])");
    assert_contains(run(2, "manikin inspect in/p.lua").err, "in the script's folders");
    put("in/p.lua", "return dofile('limbs\\foot.lua')");
    assert_contains(run(2, "manikin inspect in/p.lua").err, "backslash starts an escape");
}

static const char *found(const MkShot *shot, const char *list) {
    MkNodeRefArray nodes = {0};
    const char *names =
        mk_world_find_nodes(shot->world, list, MK_NOWHERE, &nodes, listening()) ? "" : "failed:";
    for (size_t i = 0; i < nodes.count; i++)
        names = text_of("%s<%s>", names, mk_node_ref_name(nodes.items[i]).text);
    mk_array_free(&nodes);
    return names;
}

static void a_listed_name_may_hold_commas(void **state) {
    const MkShot *shot = load_body("box('arm') box('arm, left') box(' leg') box('x') box('arm,x') "
                                   "root:add_child(gr.node('1,2'))",
                                   "");
    assert_string_equal(found(shot, "arm, left"), "<arm, left>");
    assert_string_equal(found(shot, "x, 1,2, arm, left, leg"), "<x><1,2><arm, left>< leg>");
    assert_string_equal(found(shot, "arm,x"), "<arm><x>");
    assert_contains(found(shot, "1,2,amr"), "failed:");
    assert_contains(heard(), "no node 'amr'");
}

static void a_long_list_is_read_to_its_end(void **state) {
    put_puppet("p.lua", "box('arm') root:spin('y', 1)");
    assert_contains(
        run(2, "manikin render p.lua --arcs $(yes arm | head -1100 | paste -sd,),leg").err,
        "no node 'leg'");
}

static void an_actors_name_may_hold_slashes_and_dots(void **state) {
    put_puppet("p.lua", "box('hand/left')");
    put_json("s.json",
             "{'templates': {'t': {'puppet': 'p.lua'}}, 'actors': {'AC': {'template': "
             "'t'}, 'AC/DC': {'template': 't'}, 'Dr. No': {'template': 't'}}, 'schedule': "
             "['take|0|crew.Dr. No|AC/DC|hand/left']}");
    const MkShot *shot = load("s.json", "");
    assert_string_equal(found(shot, "AC/DC,AC/DC/hand/left,AC/hand/left"),
                        "<AC/DC/root><AC/DC/hand/left><AC/hand/left>");
    assert_true(shot->world->actors[2].has_carried);
    assert_contains(found(shot, "AC/DC/foot"), "failed:");
    assert_contains(heard(), "no node 'foot'");
}

static void input_that_is_not_used_as_written_is_named(void **state) {
    put_puppet("p.lua", "box('b', joint('left_hip'))");
    const char *const cases[][3] = {
        {", 'define': {'code': '007'}", "", "'007' reaches the script as the number 7"},
        {", 'clip': {'keys': [{'time': 0, 'camera': {'fov': 20}}]}", "",
         "does not move the camera"},
        {"", "'walk|0|1|A|P', 'walk|1|2|A|P'", "only some of the joints of @walk"},
        {"", "'activity|primitive|0|1|A|nod'", "'nod' is taken for 'Nod', but could be 'NOD'"},
        {"", "'leave|0|crew.A', 'appear|1|guests.A'", "'crew.A' and 'guests.A' are both played"},
        {"", "'activity|primitive|0|1|A|Nod\\n', 'appear|2|A'", "line 1 (Nod) starts unseen"},
        {", 'define': {'n': '7'}", "'leave|0|x.crew.A\\r\\n', 'appear|1|crew.A'", NULL},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        put_json("s.json",
                 text_of("{'actors': {'A': {'puppet': 'p.lua'%s}}, 'places': {'P': [1, 0, "
                         "0]}, 'gestures': {'Nod': [], 'NOD': []}, 'schedule': [%s]}",
                         cases[i][0], cases[i][1]));
        const char *said = run(0, "manikin inspect s.json").err;
        if (cases[i][2])
            assert_contains(said, cases[i][2]);
        else
            assert_string_equal(said, "");
    }
    assert_contains(run(0, "manikin inspect s.json -D n=1").err, "-D does not reach");
}

static void parameters_stay_apart(void **state) {
    put_puppet("p.lua", "if gr.params.b then box('extra') end");
    put_json("s.json", "{'actors': {'A': {'puppet': 'p.lua', 'define': {'a': 'x\\nb=1'}}, "
                       "'B': {'puppet': 'p.lua', 'define': {'a': 'x', 'b': 1}}}}");
    assert_int_equal(load("s.json", "")->world->part_count, 1);
    put_json("s.json", "{'actors': {'A': {'puppet': 'p.lua', 'define': {'b=1': true}}}}");
    assert_contains(run(2, "manikin inspect s.json").err, "cannot hold '='");
}

static void a_lua_stage_may_have_an_empty_schedule(void **state) {
    put("s.lua", "return {actors = {A = {puppet = '@humanoid'}}, schedule = {}}");
    assert_contains(run(0, "manikin inspect s.lua").out, "idle");
}

RUN_TESTS(TEST(lua_files_are_found_through_backslashes), TEST(a_listed_name_may_hold_commas),
          TEST(a_long_list_is_read_to_its_end), TEST(an_actors_name_may_hold_slashes_and_dots),
          TEST(input_that_is_not_used_as_written_is_named), TEST(parameters_stay_apart),
          TEST(a_lua_stage_may_have_an_empty_schedule))
