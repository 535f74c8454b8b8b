#include "support/support.h"

/* The least that is clean: a head and thirteen spokes. A script's own lines start on line 2. */
#define SOUND                                                                                      \
    "root:translate(0, 0, -20) local red = gr.material({1, 0, 0}, {0, 0, 0}, 1) local body = "     \
    "ball('body') body:scale(4, 4, 1) "                                                            \
    "local head = joint('head', root, {-20, 0, 20}, {-40, 0, 40}) head:translate(0, 0, 1) "        \
    "ball('skull', head):translate(0, 0.5, 0) "                                                    \
    "local nose = ball('nose', head) nose:scale(0.2, 0.2, 0.2) nose:translate(0, 0.5, 1) "         \
    "nose:set_material(red) "                                                                      \
    "local function spoke(name, at, x, z, offset) local j = gr.joint(name, x or {-30, 0, 30}, "    \
    "{0, 0, 0}, z) j:translate(0, 3.9 - (offset or 0), 0) "                                        \
    "j:rotate('z', at * 24) root:add_child(j) local p = ball(name .. '_part', j) p:scale(0.3, "    \
    "1.5, 0.3) p:translate(0, 1.4 + (offset or 0), 0) return j, p end "                            \
    "for i = 1, 13 do spoke('s' .. i, i) end\n"

static const char *findings(int status, const char *body, const char *options) {
    put_puppet("p.lua", text_of("%s%s", SOUND, body));
    run(status, "manikin lint p.lua --json %s >l.json", options);
    return jq("[.puppets[0].findings[] | \"\\(.severity) \\(.code)\"] | join(\", \")", "l.json");
}

static void sound_puppets_are_clean(void **state) {
    assert_string_equal(run(0, "manikin lint @humanoid --strict").out, "@humanoid: clean\n");
    assert_string_equal(findings(0, "", ""), "\"\"");
}

static void each_fault_is_a_warning_of_its_own(void **state) {
    const char *const cases[][2] = {
        {"local g = gr.node('g') joint('bare'):add_child(g) ball('b', g):scale(0.1, 0.1, 0.1)",
         "unpickable-joint"},
        {"spoke('s1', 14)", "repeated-joint-name"},
        {"spoke('knee', 14)", "bends-both-ways"},
        {"ball('b', joint('j', body)):scale(0.1, 0.1, 0.1)", "joint-under-scale"},
        {"spoke('swings', 14, {-60, 0, 0}, nil, 3.9)", "limb-detaches"},
        {"spoke('loose', 14):translate(0, 0, 3)", "limb-floats"},
        {"spoke('wide', 14, nil, {-80, 0, 0})", "limb-passes-through"},
        {"spoke('folds', 14, {-175, 0, 0})", "limb-passes-through"},
        {"ball('b', gr.node('forgotten'))", "unattached-node"},
        {"local p = gr.mesh('cube', 'bare') root:add_child(p) root:add_child(p)",
         "missing-material"},
        {"root:translate(12, 0, 0)", "out-of-view"},
        {"spoke('s', 14, {0, 90, 20})", "init-out-of-range"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        assert_string_equal(findings(0, cases[i][0], ""), text_of("\"warning %s\"", cases[i][1]));
        assert_string_equal(findings(1, cases[i][0], "--strict"),
                            text_of("\"error %s\"", cases[i][1]));
    }
}

static void a_bare_sphere_is_no_head(void **state) {
    put_puppet("p.lua",
               "ball('skull', joint('head', root, nil, {-40, 0, 40})):translate(0, 1, 0.3)");
    assert_contains(run(1, "manikin lint p.lua").out, "[featureless-head]");
}

static void radians_are_noticed(void **state) {
    put_puppet("p.lua", "ball('a', joint('j', root, {-1.57, 0, 3.14}))");
    assert_contains(run(1, "manikin lint p.lua").out, "[radians]");
}

static void a_scale_that_is_undone_is_no_fault(void **state) {
    assert_string_equal(
        findings(
            0,
            "local j = joint('j', body) j:scale(0.25, 0.25, 1) ball('b', j):scale(0.1, 0.1, 0.1)",
            ""),
        "\"\"");
}

static void broken_course_rules_are_errors(void **state) {
    const char *const cases[][3] = {
        {"", "--head s1", "\"error too-few-dof, error no-head\""},
        {"ball('b', joint('j', root, {-180, 0, 180}))", "", "\"error unlimited-range\""},
        {"nose:set_material(gr.material({1, 1, 1}, {0, 0, 0}, 1))", "",
         "\"error too-few-materials\""},
        {"nose:translate(0, 0, -0.5)", "", "\"error featureless-head\""},
        {"nose:translate(0, 1, -1) head:translate(0, 0, 0.8)", "", "\"error featureless-head\""},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++)
        assert_string_equal(findings(1, cases[i][0], cases[i][1]), cases[i][2]);
}

static void many_scripts_are_checked_and_each_finding_has_its_line(void **state) {
    put("a/puppet.lua", "\nreturn nil +");
    put_puppet("b/puppet.lua", SOUND "\ngr.node('lost')");
    const char *said = run(2, "manikin lint a/puppet.lua b/puppet.lua @a3mark").out;
    assert_contains(said, "a/puppet.lua:2: error: unexpected symbol near <eof> [script-error]");
    assert_contains(said, "b/puppet.lua:3: warning: 'lost' is not under the root, so it is never "
                          "drawn [unattached-node]\n  attach it");
    assert_contains(said, "b/puppet.lua: 0 errors, 1 warning\n");
    assert_contains(said, "@a3mark: 2 errors");
    run(2, "manikin lint a/puppet.lua b/puppet.lua --json >l.json");
    assert_string_equal(jq(".puppets | map([.puppet, .loaded, .findings[0].line])", "l.json"),
                        "[[\"a/puppet.lua\",false,2],[\"b/puppet.lua\",true,3]]");
}

RUN_TESTS(TEST(sound_puppets_are_clean), TEST(each_fault_is_a_warning_of_its_own),
          TEST(a_bare_sphere_is_no_head), TEST(radians_are_noticed),
          TEST(a_scale_that_is_undone_is_no_fault), TEST(broken_course_rules_are_errors),
          TEST(many_scripts_are_checked_and_each_finding_has_its_line))
