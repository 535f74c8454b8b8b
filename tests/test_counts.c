/* Scripts and stages with many of something: the work that is shared gives the right results, and
 * counts past a limit are refused. */
#include "support/support.h"

#include "mesh/query.h"
#include "scene/obstacles.h"
#include "scene/occlusion.h"

static void instances_of_a_moving_node_all_move(void **state) {
    MkShot *shot = load_body(
        "local moon = gr.mesh('cube', 'moon') moon:translate(2, 0, 0) "
        "moon:spin('y', 8) moon:spin('y', 8) moon:show_orbit({1, 1, 1}) "
        "for i = 1, 3 do local at = gr.node('at') at:translate(0, i, 0) at:add_child(moon) "
        "root:add_child(at) end",
        "--time 1");
    const MkDrawList *list = aimed_frame(shot).list;
    assert_int_equal(list->count, 3 + 3 * MK_ORBIT_STEPS);
    assert_int_equal(shot->world->rig->orbit_paths.count, 1);
    for (size_t i = 0; i < 3; i++) {
        assert_vec3(mk_column(&list->items[i].model, 3), 0, (double)i + 1, -2);
        assert_near(list->items[3 + i * MK_ORBIT_STEPS].model.col[3].y, (double)i + 1, 1e-5);
    }
}

static void counts_past_their_limits_are_refused(void **state) {
    put_puppet("orbits.lua", "local g = gr.node('g') g:spin('y', 1) g:show_orbit({1, 1, 1}) "
                             "for i = 1, gr.params.n do root:add_child(g) end");
    assert_contains(run(2, "manikin inspect orbits.lua -D n=100001").err, "at most 100000 orbits");
    put_json("s.json", "{'templates': {'t': {'puppet': 'orbits.lua', 'define': {'n': 60000}}}, "
                       "'actors': {'A': {'template': 't'}, 'B': {'template': 't'}}}");
    assert_contains(run(2, "manikin inspect s.json").err, "with B the stage has more than 100000");
    assert_contains(
        run(2, "manikin render orbits.lua -D n=1 --arcs $(yes g | head -10001 | paste -sd,)").err,
        "at most 10000 arcs");

    put_puppet("levels.lua", "local at = root for i = 1, gr.params.n do local g = gr.node('g') "
                             "at:add_level(g, 0) at = g end");
    run(0, "manikin inspect levels.lua -D n=1000");
    assert_contains(run(2, "manikin inspect levels.lua -D n=1001").err, "at most 1000 deep");

    put_puppet("spins.lua", "for i = 1, 50000 do root:spin('y', 1) end");
    put("spinning.lua", "local s = {actors = {}} for i = 1, 1001 do s.actors['a' .. i] = {puppet = "
                        "'spins.lua'} end return s");
    assert_contains(run(2, "manikin inspect spinning.lua").err, "more than 50000000 motions");

    put("clips.lua", "local s = {actors = {A = {puppet = '@humanoid'}}, gestures = {g = {}}, "
                     "schedule = {}} for i = 1, 5000 do s.gestures.g[i] = '@wave' s.schedule[i] = "
                     "('activity|primitive|%d|%d|A|g'):format(i, i + 1) end return s");
    assert_contains(run(2, "manikin inspect clips.lua").err, ":4001: error: with this line");
}

static vec3s scattered_point(unsigned *seed, float radius) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = radius * ((float)(rand_r(seed) % 2001) / 1000 - 1);
    return point;
}

/* Writes a closed mesh of 384 triangles: 32 boxes in a row, with gaps between them. */
static void put_slats(void) {
    MkBuffer obj = {0};
    for (int slat = 0; slat < 32; slat++) {
        for (int corner = 0; corner < 8; corner++)
            mk_buffer_printf(&obj, "v %g %d %d\n", (slat - 16 + (corner & 1) * 0.4) / 16,
                             corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        mk_buffer_puts(&obj, "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\n"
                             "f -8 -6 -2 -4\nf -7 -3 -1 -5\n");
    }
    put("slats.obj", obj.data);
    mk_buffer_free(&obj);
}

static void the_index_of_obstacles_agrees_with_testing_everything(void **state) {
    put_slats();
    MkShot *shot = load_body(
        "local glass = gr.material({1, 1, 1}, {0, 0, 0}, 1) glass:set_opacity(0.5) "
        "for i = 1, 60 do local p = gr.mesh(({'slats', 'cube', 'sphere', 'billboard'})[i % 4 + 1], "
        "'p') if i % 3 == 0 then p:set_material(glass) end if i % 7 == 0 then p:sway(0.3, 0, 3) "
        "end "
        "p:scale(1, 0.5 + math.random(), 1) p:rotate('x', math.random(90)) p:rotate('y', i * 17) "
        "p:translate(math.random(-4, 4), math.random(-4, 4), math.random(-4, 4)) "
        "root:add_child(p) end",
        "--camera fit --time 1");
    const MkFrame frame = aimed_frame(shot);
    const MkViewpoint viewpoint = mk_viewpoint(&frame);
    MkObstacles obstacles;
    assert_true(mk_obstacles_init(&obstacles, &viewpoint, listening()));
    unsigned seed = 1;
    int blocked = 0;
    int contained = 0;
    for (int line = 0; line < 200; line++) {
        const vec3s from = scattered_point(&seed, 8);
        const vec3s to = scattered_point(&seed, 4);
        bool is_found[60] = {false};
        MkBoxSearch search = mk_box_search(&obstacles.tree, from, glms_vec3_sub(to, from));
        for (uint32_t number = 0; mk_box_search_next(&search, &number);)
            is_found[number] = mk_box_search_meets(&search, &obstacles.all.items[number].box);
        for (size_t i = 0; i < MK_COUNT(is_found); i++) {
            const MkObstacle *obstacle = &obstacles.all.items[i];
            const MkDrawItem *item = obstacle->item;
            const vec3s end = mk_untransform(&obstacle->inverse, to);
            const vec3s span = glms_vec3_sub(mk_untransform(&obstacle->inverse, from), end);
            const bool blocks = obstacle->needs_exact_test
                                    ? mk_item_blocks(&viewpoint, item, from, to)
                                    : mk_mesh_crosses(item->mesh, end, span);
            assert_int_equal(is_found[i] && mk_obstacle_blocks(&obstacles, obstacle, from, to),
                             blocks);
            blocked += blocks;
            if (item->bend)
                continue;
            const bool contains = mk_mesh_contains(item->mesh, end, 2);
            assert_int_equal(mk_obstacle_contains(&obstacles, obstacle, to, 2), contains);
            contained += contains;
        }
    }
    mk_obstacles_free(&obstacles);
    assert_true(blocked > 100 && contained > 50);
}

static void actors_share_a_templates_pose_but_not_their_sizes(void **state) {
    put_puppet("p.lua", "box('b', joint('j'))");
    put("pose.lua", "print('reading') return {joints = {j = 20}}");
    put_json("s.json", "{'templates': {'t': {'puppet': 'p.lua', 'pose': 'pose.lua'}}, 'actors': "
                       "{'A': {'template': 't', 'size': 2}, 'B': {'template': 't'}}}");
    assert_string_equal(run(0, "manikin inspect s.json 2>&1 | grep -c reading").out, "1\n");
    const MkActor *actors = load("s.json", "")->world->actors;
    assert_near(actors[1].base.values[0], 20, 0);
    assert_near(actors[1].base.scale, 1, 0);
    assert_near(actors[0].base.scale, 2, 0);
}

RUN_TESTS(TEST(instances_of_a_moving_node_all_move), TEST(counts_past_their_limits_are_refused),
          TEST(the_index_of_obstacles_agrees_with_testing_everything),
          TEST(actors_share_a_templates_pose_but_not_their_sizes))
