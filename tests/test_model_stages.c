/* Models as actors: their clips, walks, fronts and bounds. */
#include "support/gltf.h"

#define CLIP(name, node, path, sampler)                                                            \
    "{'name': '" name "', 'channels': [{'sampler': 0, 'target': {'node': " node ", 'path': '" path \
    "'}}], 'samplers': [{" sampler "}]}"
#define SECOND "'input': <SCALAR f32 0 1>, "

/* The body is a skinned triangle from y = 1 to 3, whose tip follows the hand. The pole is rigid,
 * and reaches down to y = -4. The clip "stride" takes the hips 2 along -z in a second, and the clip
 * "Walking" swings the hand on the spot. */
static void put_figure(const char *path) {
    const char *const clips[] = {
        CLIP("stride", "1", "translation", SECOND "'output': <VEC3 f32 0 1 0  0 1 -2>"),
        CLIP("Walking", "2", "translation",
             "'input': <SCALAR f32 0 .5 1>, 'output': <VEC3 f32 0 2 0  1 2 0  0 2 0>"),
        CLIP("left", "1", "rotation", SECOND "'output': <VEC4 f32 0 0 0 1  0 0 .9961947 .0871557>"),
        CLIP("right", "1", "rotation",
             SECOND "'output': <VEC4 f32 0 0 -.9961947 .0871557  0 0 -.9961947 .0871557>"),
        CLIP("grow", "1", "scale", SECOND "'output': <VEC3 f32 1 1 1  9 9 9>"),
        CLIP("fling", "2", "translation",
             SECOND "'interpolation': 'CUBICSPLINE', 'output': "
                    "<VEC3 f32 0 0 0  0 2 0  0 90 0  0 -90 0  0 2 0  0 0 0>"),
        CLIP("swell", "0", "weights", SECOND "'output': <SCALAR f32 0 20>"),
        CLIP("sway", "1", "translation", SECOND "'output': <VEC3 f32 0 1 0  0 1 .01>")};
    const char *list = clips[0];
    for (size_t i = 1; i < MK_COUNT(clips); i++)
        list = text_of("%s, %s", list, clips[i]);
    put_gltf(path,
             text_of("'nodes': [{'name': 'body', 'mesh': 0, 'skin': 0, 'translation': [0, 50, 0]},"
                     "  {'name': 'hips', 'translation': [0, 1, 0], 'children': [2]},"
                     "  {'name': 'rig:RightHand', 'translation': [0, 2, 0]},"
                     "  {'name': 'pole', 'mesh': 1}], 'skins': [{'joints': [1, 2]}],"
                     "'meshes': [{'extras': {'targetNames': ['tall']}, 'primitives': [{"
                     "  'attributes': {'POSITION': <VEC3 f32 -1 0 0  1 0 0  0 0 0>,"
                     "  'JOINTS_0': <VEC4 u8 0 0 0 0  0 0 0 0  1 0 0 0>,"
                     "  'WEIGHTS_0': <VEC4 f32 1 0 0 0  1 0 0 0  1 0 0 0>},"
                     "  'targets': [{'POSITION': <VEC3 f32 0 0 0  0 0 0  0 1 0>}]}]},"
                     "  {'primitives': [{'attributes': {"
                     "  'POSITION': <VEC3 f32 0 0 0  0 -4 0  .1 0 0>}}]}], 'animations': [%s]",
                     list));
}

/* `actor` and `rest` hold further members of the actor A and of the stage. */
static void put_stage(const char *actor, const char *rest) {
    put_figure("f.glb");
    put_json("s.json",
             text_of("{%s 'places': {'Far': [9, 0, 0]}, 'templates': {'t': {'puppet': 'f.glb', "
                     "'hide': ['p*'], 'at': [0, 0, 0]}}, 'actors': {'A': {%s 'template': 't'}, "
                     "'B': {'template': 't', 'at': [0, 0, 5], 'size': 0.5}}}",
                     rest, actor));
}

static MkShot *stage_with(const char *actor, const char *rest) {
    put_stage(actor, rest);
    return load("s.json", "");
}

static vec3s joint_at(MkShot *stage, size_t actor, uint32_t joint, double time) {
    const MkActor *own = &stage->world->actors[actor];
    stage->pose.time = time;
    return mk_scene_builder_locate(
        &stage->builder, (MkNodeRef){own, own->puppet->rig->joints[joint].node}, &stage->pose);
}

static vec3s hips_at(MkShot *stage, double time) {
    return joint_at(stage, 0, 0, time);
}

static vec3s hand_at(MkShot *stage, double time) {
    return joint_at(stage, 0, 1, time);
}

static void an_actor_stands_on_the_skinned_shape_of_what_is_shown(void **state) {
    assert_vec3(hips_at(stage_with("", ""), 0), 0, 0, 0);
    assert_vec3(hips_at(stage_with("'hide': [],", ""), 0), 0, 5, 0);
    put_stage("'hide': 'Pole',", "");
    assert_contains(run(0, "manikin inspect s.json").err, "actors.A.hide: 'Pole' matches no part");
}

static void a_clip_is_the_puppets_own_before_it_is_a_file(void **state) {
    put("Walking", "not a clip");
    put_figure("other.glb");
    const char *const names[] = {"Walking", "#1", "other.glb#Walking"};
    for (size_t i = 0; i < MK_COUNT(names); i++) {
        assert_vec3(hand_at(stage_with(text_of("'clip': '%s',", names[i]), ""), 2.5), 1, 2, 0);
        const char *gesture = text_of(
            "'gestures': {'G': '%s'}, 'schedule': ['activity|primitive|0|4|A|G'],", names[i]);
        assert_vec3(hand_at(stage_with("", gesture), 2), 1, 2, 0);
    }
    put_stage("'clip': 'Walkin',", "");
    const char *said = run(2, "manikin inspect s.json").err;
    assert_contains(said, "did you mean 'Walking'?");
    assert_contains(said, "actors.A.clip");
}

static void an_own_clip_plays_for_a_gesture_that_the_stage_lacks(void **state) {
    const char *line = "'schedule': ['activity|primitive|0|4|A|walking'],";
    assert_vec3(hand_at(stage_with("", line), 2), 1, 2, 0);
    assert_vec3(hand_at(stage_with("", text_of("'gestures': {'Walking': []}, %s", line)), 2), 0, 2,
                0);
    put_stage("'puppet': '@humanoid', 'hide': [],",
              "'schedule': ['activity|primitive|0|4|B|grow', 'activity|primitive|0|4|A|grow'],");
    assert_contains(run(2, "manikin inspect s.json").err,
                    ":2: error: the stage has no gesture 'grow'");
}

static void gestures_blend_the_short_way_round(void **state) {
    MkShot *stage = stage_with("", "'blend': 1, 'schedule': ['activity|primitive|0|2|A|left', "
                                   "'activity|primitive|3|5|A|right'],");
    assert_vec3(hand_at(stage, 2.5), -0.34730, -1.96962, 0);
    assert_vec3(hand_at(stage, 3.5), 0, -2, 0);
    assert_vec3(hand_at(stage, 9), 0.34730, -1.96962, 0);
}

static void a_repeated_gesture_holds_its_travel_until_another_takes_over(void **state) {
    MkShot *stage = stage_with("", "'blend': 0.5, 'gestures': {'Go': {'clips': 'stride', 'repeat': "
                                   "true}}, 'schedule': ['activity|primitive|0|3|A|Go', "
                                   "'activity|primitive|5|6|A|stride'],");
    assert_vec3(hips_at(stage, 2.5), 0, 0, -5);
    assert_vec3(hips_at(stage, 4), 0, 0, -6);
    assert_vec3(hips_at(stage, 5.25), 0, 0, -3.25);
    assert_vec3(hips_at(stage, 7), 0, 0, -2);
}

static void a_walk_that_travels_goes_forwards_and_only_once(void **state) {
    const char *const actors[] = {"'front': '-z', 'walk': 'stride',",
                                  "'walk': 'stride', 'pose': {'orientation': {'y': 180}},"};
    for (size_t i = 0; i < MK_COUNT(actors); i++) {
        MkShot *stage = stage_with(actors[i], "'schedule': ['walk|0|-|A|Far'],");
        assert_near(stage->world->span.to, 4.5, 1e-6);
        for (int step = 0; step <= 45; step++)
            assert_vec3(hips_at(stage, step / 10.0), step / 5.0, 0, 0);
    }
}

static void a_walk_on_the_spot_keeps_its_own_pace(void **state) {
    MkShot *stage = stage_with("", "'schedule': ['walk|0|-|A|Far'],");
    assert_near(stage->world->span.to, 6, 1e-6);
    assert_vec3(hand_at(stage, 2.5), 3.75, 2, -1);
    assert_vec3(hand_at(stage, 7), 9, 2, 0);
    stage = stage_with("'walk': 'sway',", "'schedule': ['walk|0|3|A|Far'],");
    assert_near(stage->world->actors->actions.items->rate, 1, 0);
}

static void an_actors_front_is_what_faces_as_it_is_told(void **state) {
    MkShot *stage = stage_with("'front': '+x', 'facing': 180, 'clip': 'Walking',", "");
    assert_vec3(hand_at(stage, 0.5), 0, 2, -1);
    put_stage("'front': 'up',", "");
    assert_contains(run(2, "manikin inspect s.json").err, "actors.A.front");
}

static void a_model_carries_in_its_right_hand(void **state) {
    MkShot *stage =
        stage_with("'clip': 'Walking',", "'schedule': ['take|0|A|B', 'put|1|A|B|Far'],");
    assert_vec3(joint_at(stage, 1, 0, 0.5), 1, 1.5, 0);
    assert_vec3(joint_at(stage, 1, 0, 2), 9, 0, 0);
}

/* Returns the furthest that the first actor's body gets from its origin in a second. It also checks
 * that the body stays within the bounds that the clip planes come from. */
static float furthest_vertex(MkShot *stage) {
    const MkBox bounds = stage->world->index.bounds;
    float furthest = 0;
    for (int step = 0; step <= 20; step++) {
        stage->pose.time = step / 20.0;
        mk_scene_builder_fill(&stage->builder, &stage->pose, NULL, false);
        const MkPosedActor *actor = stage->builder.scene.actors;
        for (size_t i = 0; i < actor->items->mesh->vertex_count; i++) {
            const vec3s point =
                mk_transform_point(&actor->items->model, actor->items->mesh->vertices[i].position);
            assert_true(glms_vec3_min(glms_vec3_sub(point, bounds.min)) >= 0 &&
                        glms_vec3_min(glms_vec3_sub(bounds.max, point)) >= 0);
            furthest = fmaxf(furthest, glms_vec3_distance(point, mk_column(actor->world, 3)));
        }
    }
    return furthest;
}

static void the_reach_follows_the_poses_and_clips_in_use(void **state) {
    const char *const cases[][2] = {
        {"", ""},
        {"'clip': 'grow',", ""},
        {"'clip': 'fling',", ""},
        {"", "'schedule': ['activity|primitive|0|1|A|swell'],"},
        {"'pose': {'morphs': {'tall': 30}, 'joints': {'hips': {'sy': 2, 'ty': 7}}},", ""},
        {"'clip': {'interpolation': 'bezier', 'ease': [0.3, 4, 0.7, 4], 'keys': [{'time': 0, "
         "'morphs': {'tall': 0}}, {'time': 1, 'morphs': {'tall': 9}}]},",
         ""}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        MkShot *stage = stage_with(cases[i][0], cases[i][1]);
        const float furthest = furthest_vertex(stage);
        const float reach = stage->world->actors->puppet->extent.reach;
        assert_true(i == 0 || furthest > 15);
        assert_true(reach >= 0.9999F * furthest && reach < 1.5F * furthest);
    }
}

static void a_carried_model_is_within_the_stages_bounds(void **state) {
    MkShot *stage = stage_with("'size': 50,", "'schedule': ['walk|-9|-8|B|Far', 'take|-7|B|A'],");
    assert_true(furthest_vertex(stage) > 149);
    run(0, "sed -i 's/\\[9, 0, 0\\]/[900, 0, 0]/' s.json");
    assert_true(furthest_vertex(load("s.json", "")) > 149);
}

static void only_the_models_in_view_are_skinned(void **state) {
    put_figure("f.glb");
    put("s.lua", "local actors = {} for i = -500, 500 do actors['a' .. i] = {puppet = 'f.glb', "
                 "clip = 'Walking', at = {10 * i, -5, 0}} end return {actors = actors}");
    MkShot *stage = load("s.lua", FLAT_VIEW);
    aimed_frame(stage);
    assert_int_equal(stage->builder.scene.skinning.mesh_count, 1);
}

RUN_TESTS(TEST(an_actor_stands_on_the_skinned_shape_of_what_is_shown),
          TEST(a_clip_is_the_puppets_own_before_it_is_a_file),
          TEST(an_own_clip_plays_for_a_gesture_that_the_stage_lacks),
          TEST(gestures_blend_the_short_way_round),
          TEST(a_repeated_gesture_holds_its_travel_until_another_takes_over),
          TEST(a_walk_that_travels_goes_forwards_and_only_once),
          TEST(a_walk_on_the_spot_keeps_its_own_pace),
          TEST(an_actors_front_is_what_faces_as_it_is_told),
          TEST(a_model_carries_in_its_right_hand),
          TEST(the_reach_follows_the_poses_and_clips_in_use),
          TEST(a_carried_model_is_within_the_stages_bounds),
          TEST(only_the_models_in_view_are_skinned))
