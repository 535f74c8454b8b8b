/* Models that a script puts into its tree. */
#include "support/gltf.h"

#include "scene/node_names.h"

#define BAR "local bar = gr.model('bar.glb', 'B') root:add_child(bar) "

/* `node` holds any members of the one node, other than its mesh. */
static void put_triangle(const char *path, const char *node) {
    put_gltf(path, text_of("'nodes': [{%s 'mesh': 0}], 'meshes': [{'primitives': [{'attributes': "
                           "{'POSITION': <VEC3 f32 0 0 0  2 0 0  0 2 0>}}]}]",
                           node));
}

static vec3s position_of(MkShot *shot, const char *name) {
    MkNodeRef node;
    assert_true(mk_world_find_node(shot->world, name, MK_NOWHERE, &node, listening()));
    return mk_scene_builder_locate(&shot->builder, node, &shot->pose);
}

static const char *refusal(const char *body, const char *options) {
    put_puppet("p.lua", body);
    return run(2, "manikin inspect p.lua %s", options).err;
}

static void an_included_model_looks_as_the_bare_file_does(void **state) {
    put_skinned_bar("bar.glb");
    put("p.lua", "return gr.mesh('bar.glb', 'B')");
    const char *options = FLAT_VIEW "--pass id --clip bend --time 0.5 --set wide=0.5";
    const MkImage *bare = paint("bar.glb", options);
    assert_true(count_covered(bare) > 400);
    assert_int_equal(count_different(paint("p.lua", options), bare, 0), 0);
    assert_false(mk_rig_is_model(load("p.lua", "")->rig));
}

static void an_attached_node_follows_its_joint_in_each_instance(void **state) {
    put_skinned_bar("bar.glb");
    MkShot *shot = load_body(BAR "local tip = gr.mesh('cube', 'tip') tip:translate(0, 1, 0) "
                                 "bar:attach('knee', tip) bar:scale(2, 2, 2) box('child', bar) "
                                 "local aside = gr.node('aside') aside:translate(10, 0, 0) "
                                 "aside:add_child(bar) root:add_child(aside)",
                             "--set knee#2.z=90");
    assert_vec3(position_of(shot, "tip#1"), 0, 4, 0);
    assert_vec3(position_of(shot, "tip#2"), 8, 2, 0);
    assert_int_equal(part_of(shot, "B#1"), 0);
    assert_int_equal(part_of(shot, "child#1"), 2);
}

static void a_joint_with_a_mesh_keeps_it_when_a_part_is_attached(void **state) {
    put_triangle("t.glb", "'name': 'plate', 'translation': [0, 3, 0],");
    MkShot *shot = load_body("local t = gr.model('t.glb', 'T') root:add_child(t) "
                             "t:attach('plate', gr.mesh('cube', 'tip'))",
                             "");
    assert_int_equal(shot->rig->parts[part_of(shot, "T")].mesh->index_count, 3);
    assert_int_equal(shot->rig->parts[part_of(shot, "tip")].mesh->index_count, 36);
    assert_vec3(position_of(shot, "tip"), 0, 3, 0);
}

static void a_lone_mesh_is_one_part_that_a_click_can_select(void **state) {
    put_triangle("t.glb", "");
    const MkShot *shot = load_body("part('t.glb', 'plate', joint('j'))", "");
    assert_int_equal(shot->rig->node_count, 3);
    assert_int_equal(shot->rig->parts[part_of(shot, "plate")].toggles, joint_of(shot, "j"));
}

static void a_material_replaces_the_models_own(void **state) {
    put_skinned_bar("bar.glb");
    put_triangle("t.glb", "");
    const MkImage *image =
        paint_body("white = gr.material({0, 0, 0}, {0, 0, 0}, 1) white:set_emission({0, 1, 0}) "
                   "part('bar.glb', 'B') part('t.glb', 'T'):translate(0, -2, 0)",
                   FLAT_VIEW);
    assert_pixel(image, 50, 30, 0, 255, 0);
    assert_pixel(image, 55, 85, 0, 255, 0);
}

static void an_obj_mesh_of_that_id_comes_first(void **state) {
    put_skinned_bar("bar.glb");
    put("parts.obj", "o bar.glb\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_int_equal(load_body("part('bar.glb', 'B')", "")->rig->joint_count, 0);
    assert_int_equal(load_body(BAR, "")->rig->joint_count, 2);
}

static void mistakes_are_reported_at_the_scripts_line(void **state) {
    put_skinned_bar("bar.glb");
    const char *const cases[][2] = {
        {BAR "\nbar:attach('kne', gr.node('n'))", "did you mean 'knee'?"},
        {BAR "\nbar:attach('#1', gr.node('n'))", "bar.glb has no joint or node '#1'"},
        {BAR "\nbar:attach('knee', root)", "makes a cycle"},
        {"\nbox('b'):attach('knee', gr.node('n'))", "'b' is not a model"},
        {"\nroot:add_child(gr.mesh('gone.glb', 'g'))", "there is no model 'gone.glb'"},
        {"\nroot:add_child(gr.model('bar.blend', 'g'))", "not a kind of model"}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        const char *said = refusal(cases[i][0], "");
        assert_contains(said, "p.lua:2");
        assert_contains(said, cases[i][1]);
    }
    put_puppet("p.lua", "box('b') gr.model('gone.glb', 'spare'):attach('x', gr.node('n'))");
    run(0, "manikin inspect p.lua");
}

static void a_model_is_found_only_where_meshes_are(void **state) {
    run(0, "mkdir -p in/Assets");
    put_skinned_bar("bar.glb");
    put_puppet("in/p.lua", "part('../bar.glb', 'B')");
    assert_contains(run(2, "manikin inspect in/p.lua").err, "lies outside");
    put_puppet("in/p.lua", "part('bar.glb', 'B')");
    run(2, "manikin inspect in/p.lua");
    run(0, "manikin inspect in/p.lua --mesh-path .");
    run(0, "mv bar.glb in/Assets && manikin inspect in/p.lua");
}

static void the_limit_on_nodes_counts_each_copy(void **state) {
    put_skinned_bar("bar.glb");
    const char *body = "for i = 1, 10 do " BAR "root:add_child(bar) end";
    assert_contains(refusal(body, "--max-nodes 80"), "with this model the puppet has more than 80");
    assert_int_equal(load_body(body, "--max-nodes 81")->rig->node_count, 81);
}

RUN_TESTS(TEST(an_included_model_looks_as_the_bare_file_does),
          TEST(an_attached_node_follows_its_joint_in_each_instance),
          TEST(a_joint_with_a_mesh_keeps_it_when_a_part_is_attached),
          TEST(a_lone_mesh_is_one_part_that_a_click_can_select),
          TEST(a_material_replaces_the_models_own), TEST(an_obj_mesh_of_that_id_comes_first),
          TEST(mistakes_are_reported_at_the_scripts_line),
          TEST(a_model_is_found_only_where_meshes_are), TEST(the_limit_on_nodes_counts_each_copy))
