/* With the default comparison, other drivers pass and real changes fail: for several puppets, both
 * looks and two sizes. */
#include "support/support.h"

/* Boxes, sheared parts and joints under parts, as many real puppets have. */
#define ROBOT                                                                                      \
    "local function paint(p, r, g, b) p:set_material(gr.material({r, g, b}, {0.4, 0.4, 0.4}, "     \
    "30)) return p end "                                                                           \
    "root:rotate('y', 20) root:translate(0, 1, -9) local body = paint(box('body'), 0.7, 0.7, "     \
    "0.8) body:scale(1.8, 2.4, 1.1) "                                                              \
    "paint(ball('skull'), 0.9, 0.6, 0.1):translate(0, 2.1, 0) "                                    \
    "for side, x in pairs{left = 1, right = -1} do local at = body "                               \
    "for i, name in ipairs{'shoulder', 'elbow', 'hip', 'knee'} do if i == 3 then at = body end "   \
    "at = joint(side .. '_' .. name, at, {-90, -20, 90}) at:translate(table.unpack(({{x * 0.7, "   \
    "0.4, 0}, {0, -0.6, 0}, {x * 0.3, -0.5, 0}, {0, -0.6, 0}})[i])) "                              \
    "local p = paint((i % 2 == 0 and ball or box)(side .. '_limb' .. i, at), 0.2 * i, 0.5, 0.9 - " \
    "0.2 * i) "                                                                                    \
    "p:scale(0.14, i % 2 == 0 and 0.35 or 0.55, 0.25) p:translate(0, -0.3, 0) end end"

static const char *const looks[] = {"course", "studio"};
static const char *const sizes[] = {"1024x768", "512x384"};

/* A Lua suite with a case for each look, size and variant. `variants` is a Lua list of tables. */
static void put_suite(const char *variants) {
    put_puppet("robot.lua", ROBOT);
    put("suite.lua", text_of("local cases = {} for i, variant in ipairs(%s) do for _, look in "
                             "ipairs{'%s', '%s'} do for _, size in ipairs{'%s', '%s'} do "
                             "local case = {name = i .. look .. size, look = look, size = size} "
                             "for k, v in pairs(variant) do case[k] = v end "
                             "cases[#cases + 1] = case end end end return {cases = cases}",
                             variants, looks[0], looks[1], sizes[0], sizes[1]));
}

static void other_drivers_pass(void **state) {
    put_suite(text_of("{{puppet = '@a3mark'}, {puppet = '@humanoid'}, {puppet = '@humanoid', pose "
                      "= '@run', camera = '@hero'}, {puppet = 'robot.lua'}, "
                      "{puppet = '%s', background = 'transparent'}}",
                      in_checkout("golden/meshes.lua")));
    run(0, "manikin test suite.lua --update --backend egl");
    const char *const drivers[] = {"MANIKIN_BACKEND=osmesa", "GALLIUM_DRIVER=softpipe",
                                   "GALLIUM_OVERRIDE_CPU_CAPS=sse2", "MANIKIN_BACKEND=cpu"};
    for (size_t i = has_osmesa() ? 0 : 1; i < MK_COUNT(drivers); i++)
        assert_contains(run(0, "%s manikin test suite.lua", drivers[i]).out, "20 passed, 0 failed");
    /* Else the settings above had no effect, and this test shows nothing. */
    assert_contains(
        run(1, "GALLIUM_DRIVER=softpipe manikin test suite.lua --exact --filter '2course512*'").out,
        "the renderer is softpipe");
}

static void assert_differ(const MkImage *a, const MkImage *b, const char *what) {
    MkComparison comparison;
    assert_true(mk_compare(a, b, MK_DEFAULT_TOLERANCE, &comparison, listening()));
    if (comparison.matches)
        fail_msg("%s passes: %s", what, mk_comparison_describe(&comparison).text);
    mk_comparison_free(&comparison);
}

static const char *view_number(size_t i) {
    return text_of("--look %s --size %s ", looks[i % 2], sizes[i / 2 % 2]);
}

static void one_degree_at_any_limb_joint_fails(void **state) {
    const char *const joints[] = {"left_shoulder", "right_elbow", "right_hip",
                                  "left_knee",     "left_wrist",  "right_ankle"};
    const char *const puppets[] = {"@humanoid", "robot.lua"};
    put_puppet("robot.lua", ROBOT);
    for (size_t i = 0; i < 8; i++) {
        const char *puppet = puppets[i / 4];
        const MkShot *rest = load(puppet, "");
        const MkImage *before = paint(puppet, view_number(i));
        for (size_t j = 0; j < (i < 4 ? 6 : 4); j++) {
            const MkRange range = rest->rig->dofs[dof_of(rest, text_of("%s.x", joints[j]))].range;
            const char *options = text_of("%s --set %s=%g", view_number(i), joints[j],
                                          range.init + (range.init < range.max ? 1 : -1));
            assert_differ(before, paint(puppet, options), text_of("%s %s", puppet, options));
        }
    }
}

static void a_dimmer_light_another_size_and_another_alpha_fail(void **state) {
    const char *const puppets[] = {"@a3mark", "@humanoid", "robot.lua"};
    const char *const changes[] = {"--light 0.95", "--size 511x384", "--background transparent"};
    put_puppet("robot.lua", ROBOT);
    for (size_t i = 0; i < 12; i++) {
        const MkImage *before = paint(puppets[i / 4], view_number(i));
        for (size_t j = 0; j < MK_COUNT(changes); j++)
            assert_differ(before,
                          paint(puppets[i / 4], text_of("%s %s", view_number(i), changes[j])),
                          changes[j]);
    }
}

static void a_part_of_two_by_two_pixels_recoloured_or_missing_fails(void **state) {
    for (size_t i = 0; i < 8; i++) {
        /* At 5 from the eye a unit is 133 pixels of 768. The speck is on the body, or on the
         * background. */
        const char *speck =
            text_of("%s local s = box('speck', gr.node('loose')) local k = %g s:scale(k, k, k "
                    "/ 9) s:translate(%g, 0.5, -5) "
                    "local top = gr.node('top') top:add_child(root) root = top ",
                    ROBOT, (i / 2 % 2 ? 4 : 2) / 133.0, i < 4 ? 0 : 2.5);
        const MkImage *red = paint_body(
            text_of("%s root:add_child(s) paint(s, 1, 0.1, 0.1)", speck), view_number(i));
        assert_differ(red,
                      paint_body(text_of("%s root:add_child(s) paint(s, 1, 0.4, 0.1)", speck),
                                 view_number(i)),
                      "a recoloured speck");
        assert_differ(red, paint_body(speck, view_number(i)), "a missing speck");
    }
}

static void a_wrong_selection_fails(void **state) {
    put("l.events", "size 1024 768\nkey J\nsnapshot none\nclick-part left_hand\nsnapshot "
                    "one\nclick-part throat\n");
    for (size_t i = 0; i < 4; i++) {
        run(0, "manikin replay @humanoid l.events %s --snapshots . -o two.png", view_number(i));
        assert_differ(read_png("none.png"), read_png("one.png"), "a selection");
        assert_differ(read_png("one.png"), read_png("two.png"), "a second selection");
    }
}

/* Mesa 26 filters textures differently from the release that drew the golden images, by more than
 * the comparison allows in these cases. */
#define MESA_26_CHANGES "solar-system|meadow|log-playback"

static bool has_mesa_26(void) {
    const char *version = strstr(run(0, "manikin doctor --backend egl").out, "Mesa ");
    return version && strtol(version + strlen("Mesa "), NULL, 10) >= 26;
}

/* Runs the OpenGL cases that are, or are not, among those. */
static void check_own_suite(bool those_that_mesa_26_changes) {
    const char *filters = run(0,
                              "jq -r '.cases[] | select(.backend != \"cpu\").name' "
                              "\"$ROOT/golden/suite.json\" | grep -xE%s '%s' "
                              "| sed 's/^/--filter=/' | xargs printf '%%s '",
                              those_that_mesa_26_changes ? "" : "v", MESA_26_CHANGES)
                              .out;
    assert_contains(filters, "--filter=");
    for (int i = has_osmesa() ? 0 : 1; i < 2; i++)
        assert_lacks(run(0, "cd \"$ROOT\" && manikin test --strict --backend %s %s",
                         i ? "egl" : "osmesa", filters)
                         .out,
                     "\n0 passed");
}

static void the_projects_own_suite_passes_on_both_back_ends(void **state) {
    check_own_suite(false);
}

static void its_finely_textured_cases_pass_before_mesa_26(void **state) {
    if (has_mesa_26())
        skip();
    check_own_suite(true);
}

static void its_cpu_cases_pass_exactly(void **state) {
    assert_contains(run(0, "cd \"$ROOT\" && manikin test --strict --exact --filter 'cpu-*'").out,
                    "ok      cpu-character\n");
}

static void its_untextured_cases_pass_on_the_cpu_back_end(void **state) {
    assert_contains(run(0, "cd \"$ROOT\" && manikin test --strict --backend cpu $(jq -r "
                           "'.cases[].name' golden/suite.json | grep -vxE 'snow|" MESA_26_CHANGES
                           "' | sed 's/^/--filter=/')")
                        .out,
                    "ok      wireframe\n");
}

RUN_TESTS(TEST(its_cpu_cases_pass_exactly), TEST(its_untextured_cases_pass_on_the_cpu_back_end),
          TEST(its_finely_textured_cases_pass_before_mesa_26), TEST(other_drivers_pass),
          TEST(one_degree_at_any_limb_joint_fails),
          TEST(a_dimmer_light_another_size_and_another_alpha_fail),
          TEST(a_part_of_two_by_two_pixels_recoloured_or_missing_fails),
          TEST(a_wrong_selection_fails), TEST(the_projects_own_suite_passes_on_both_back_ends))
