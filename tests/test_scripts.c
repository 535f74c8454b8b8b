/* The script API, and the things that real puppets do with it. */
#include "support/support.h"

static const char *inspect(const char *body, const char *options, const char *filter) {
    put_puppet("p.lua", body);
    run(0, "manikin inspect p.lua --json %s >i.json", options);
    return jq(filter, "i.json");
}

static void instances_are_numbered_depth_first(void **state) {
    assert_string_equal(
        inspect(
            "local arm = gr.joint('arm', {0, 0, 9}, {0, 0, 0}) ball('finger', box('hand', arm)) "
            "root:add_child(arm) ball('body') root:add_child(arm)",
            "", ".parts | map([.id, .key, .mesh, .joint])"),
        "[[1,\"hand#1\",\"cube\",\"arm#1\"],[2,\"finger#1\",\"sphere\",null],[3,\"body\","
        "\"sphere\",null],"
        "[4,\"hand#2\",\"cube\",\"arm#2\"],[5,\"finger#2\",\"sphere\",null]]");
}

static void any_name_makes_a_usable_key(void **state) {
    const char *body = "for _, n in ipairs{'a', 'a#1', 'a', 'left-arm', 'my arm', '', 'arm.x', "
                       "'é=1'} do joint(n) end ball('b')";
    assert_string_equal(
        inspect(body, "", ".joints | map(.key)"),
        "[\"a#1\",\"a#1#1\",\"a#2\",\"left-arm\",\"my arm\",\"\",\"arm.x\",\"é=1\"]");
    run(0, "manikin render p.lua --state s.json --set a#1=1 --set a#1#1=2 --set a#2.x=3 --set "
           "left-arm=4 --set 'my arm=5' --set =6 --set arm.x=7 --set é=1=8");
    assert_string_equal(jq("[.joints[].x]", "s.json"), "[1,2,3,4,5,6,7,8]");
    assert_contains(run(2, "manikin render p.lua --set a=1").err, "several joints are called 'a'");
}

static void ranges_are_mended_with_a_warning(void **state) {
    assert_string_equal(inspect("joint('a', root, {-10, 45, 10}, {20, 90, 30}, {5, 2, -5})", "",
                                ".joints[0] | [.x, .y, .z]"),
                        "[[-10,0,10],[0,0,0],[-5,2,5]]");
    const char *said = run(0, "manikin inspect p.lua").err;
    assert_contains(said, "p.lua:1: warning: 'a' starts at 45 about x, outside its range of -10 to "
                          "10, so it starts at 0");
    assert_contains(said, "so it is locked at 0");
    assert_contains(said, "is swapped");
    assert_string_equal(run(2, "manikin inspect p.lua --strict").out, "");
    assert_string_equal(run(0, "manikin inspect p.lua --quiet").err, "");
}

static void ranges_in_radians_are_taken_as_written(void **state) {
    assert_string_equal(inspect("joint('a', root, {-1.5, 0, 1.5})", "", ".joints[0].x"),
                        "[-1.5,0,1.5]");
}

static void degrees_of_freedom_count_what_the_mouse_reaches(void **state) {
    const char *body = "local free, none = {-9, 0, 9}, {0, 0, 0} "
                       "ball('a', joint('neck', root, free, free)) ball('b', joint('My_HEAD', "
                       "root, free, free, free)) "
                       "ball('c', joint('locked', root, none)) local g = gr.node('g') "
                       "joint('bare'):add_child(g) ball('d', g)";
    const char *summary = "[.head, .dof, .interactive_dof, (.joints | map(.pickable))]";
    assert_string_equal(inspect(body, "", summary), "[\"My_HEAD\",6,3,[true,true,false,false]]");
    assert_string_equal(inspect(body, "--pick nearest --head bare", summary),
                        "[\"bare\",6,3,[true,true,false,true]]");
    assert_string_equal(inspect("joint('head') joint('neck', root, nil, {0, 0, 1})", "", ".head"),
                        "\"neck\"");
    assert_string_equal(inspect("joint('arm')", "", ".head"), "null");
}

static void materials_are_forgiving(void **state) {
    const MkRig *rig = load_body("root:add_child(gr.mesh('cube', 'bare')) "
                                 "ball('a'):set_material(gr.material({1.5, 0, 0}, {0, 0, 0}, -3))\n"
                                 "root:set_material(white)",
                                 "")
                           ->rig;
    assert_vec3(mk_part_material(rig, 0).kd, 0, 0, 0);
    assert_vec3(mk_part_material(rig, 1).kd, 1.5, 0, 0);
    assert_near(mk_part_material(rig, 1).shininess, 0, 0);
    assert_contains(heard(), "p.lua:2: warning: 'root' is not a part");

    rig = load_body("ball('a'):set_material(gr.material({255, 51, 0}, {102, 0, 0}, 30))", "")->rig;
    assert_vec3(mk_part_material(rig, 0).kd, 1, 0.2, 0);
    assert_vec3(mk_part_material(rig, 0).ks, 0.4, 0, 0);
    assert_contains(heard(), "read as 0 to 255");
}

static void parameters_keep_their_types(void **state) {
    put_puppet("p.lua", "for k, v in pairs(gr.params) do print(k, math.type(v) or type(v), v) end");
    const Run result = run(0, "manikin inspect p.lua -D a=2 -Db=2.5 -D c=true --define d=x=y");
    assert_string_equal(result.err,
                        "a\tinteger\t2\nb\tfloat\t2.5\nc\tboolean\ttrue\nd\tstring\tx=y\n");
    assert_lacks(result.out, "integer");
}

static void bad_scripts_name_the_line_and_spare_the_output(void **state) {
    const char *const cases[][2] = {
        {"\nlocal x = = 1", "p.lua:2: error: unexpected symbol near '='"},
        {"do return end", "p.lua: error: the script returns nothing"},
        {"do return {} end", "p.lua: error: the script returns a table"},
        {"\nroot:add_child(gr.mesh('spere', 'a'))",
         "p.lua:2: error: there is no mesh 'spere'\n  did you mean 'sphere'?"},
        {"part('suzanne', 'a')", "the course's suzanne.obj beside the script"},
        {"\nroot:add_parent(root)", "p.lua:2: error: a node has no method 'add_parent'"},
        {"root:translte(1, 2, 3)", "did you mean 'translate'?"},
        {"gr.jiont('a')", "gr has no function 'jiont'\n  did you mean 'joint'?"},
        {"gr.material({1, 1, 1}, {1, 1, 1}, {1, 1, 1}, 2)",
         "p.lua:1: error: gr.material takes three arguments, not 4"},
        {"gr.material({1, 1}, {1, 1, 1}, 2)",
         "must be a table of three numbers, but is a table of 2"},
        {"\nroot:translate(0/0, 0, 0)", "p.lua:2: error: x must be a finite number, but is NaN"},
        {"root:rotate('x', math.huge)", "degrees must be a finite number, but is inf"},
        {"joint('j', root, {0, 0, 1/0})", "item 3 of the x range must be a finite number"},
        {"root:scale(1e12, 1, 1) ball('b'):scale(1e12, 1, 1)", "'b' is scaled or moved beyond"},
        {"root:rotate('w', 1)", "axis must be 'x', 'y' or 'z', but is 'w'"},
        {"root.scale(1, 1, 1)", "with a colon"},
        {"root:add_child(typo)", "child must be a node, but is nil"},
        {"root:set_material(root)", "material must be a material, but is a node"},
        {"local a = ball('a')\nlocal b = ball('b', a)\nb:add_child(a)",
         "p.lua:3: error: adding 'a' to 'b' makes a cycle"},
        {"local a = gr.node('a') a:add_child(a)", "makes a cycle"},
        {"gr.node(('x'):rep(256))", "at most 255 bytes"},
        {"\n\nerror('my own')", "p.lua:3: error: my own"},
        {"error({})", "p.lua:1: error: the script raised an error that is not text"},
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"part('bad', 'a')", "bad.obj:1: error"},
    };
    put("p.png", "earlier");
    put("bad.obj", "v 1");
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        put_puppet("p.lua", cases[i][0]);
        assert_contains(run(2, "manikin render p.lua").err, cases[i][1]);
        assert_string_equal(slurp("p.png"), "earlier");
    }
}

static void a_long_path_is_named_in_full(void **state) {
    const char *path = "a folder with a long name/that Lua would shorten/in its own messages/p.lua";
    put_puppet(path, "\nlocal = 1");
    assert_contains(run(2, "manikin inspect '%s'", path).err,
                    text_of("%s:2: error: <name> expected", path));
}

static void a_chain_of_ten_thousand_renders(void **state) {
    const MkImage *image = paint_body("local at = root for i = 1, 10000 do at = joint('j', at) "
                                      "at:translate(0, 0, -0.001) end ball('tip', at)",
                                      "--size 101x101 --pass depth");
    assert_near(mk_image_float(image, 50, 50), 9, 0.01);
    assert_contains(run(0, "manikin inspect p.lua").out, "[10001] tip");
}

static void inspect_draws_the_tree(void **state) {
    put_puppet("p.lua",
               "ball('b \"\\\\ <\\27', joint('head', root, {-5, 1, 5}, {0, 0, 9})) box('c')");
    assert_string_equal(
        run(0, "manikin inspect p.lua").out,
        "root\n  head  (joint, x -5 to 5 from 1, y 0 to 9, the head)\n    b \"\\ <\\x1b  (part 1, "
        "sphere)\n  c  (part 2, cube)\n\n"
        "4 nodes, 2 parts, 1 joint\ndegrees of freedom: 2, of which the mouse can reach 2\n");
    assert_contains(run(0, "manikin inspect p.lua --dot >g.dot && dot -Tsvg g.dot").out,
                    "b &quot;\\ &lt;\\x1b");
}

RUN_TESTS(TEST(instances_are_numbered_depth_first), TEST(any_name_makes_a_usable_key),
          TEST(ranges_are_mended_with_a_warning), TEST(ranges_in_radians_are_taken_as_written),
          TEST(degrees_of_freedom_count_what_the_mouse_reaches), TEST(materials_are_forgiving),
          TEST(parameters_keep_their_types), TEST(bad_scripts_name_the_line_and_spare_the_output),
          TEST(a_long_path_is_named_in_full), TEST(a_chain_of_ten_thousand_renders),
          TEST(inspect_draws_the_tree))
