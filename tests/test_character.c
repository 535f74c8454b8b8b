/* The example that tools/character makes. */
#include "support/support.h"

#include "rig/clip.h"
#include "rig/model.h"

static const char *const clip_names[] = {"idle", "walk", "run", "wave", "jump"};

static MkShot *load_character(const char *options) {
    run(0, "cp \"$ROOT/scripts/character.glb\" .");
    MkShot *figure = load("character.glb", options);
    assert_string_equal(heard(), "");
    return figure;
}

static const MkClip *clip_of(const MkShot *figure) {
    assert_int_equal(figure->world->clips.count, 1);
    return figure->world->clips.items[0];
}

static void go_to(MkShot *figure, double time) {
    figure->pose.time = time;
    mk_clip_play(clip_of(figure), &figure->pose);
    const MkShotView view = mk_shot_view(figure, &figure->pose);
    mk_shot_compose(figure, &view);
}

typedef MK_ARRAY(vec3s) Points;

/* Returns where a part's vertices are in the world. */
static Points points_of(const MkShot *figure, const char *part) {
    const MkDrawItem *item = &mk_shot_scene(figure)->list.items[part_of(figure, part)];
    Points points = {0};
    for (size_t i = 0; i < item->mesh->vertex_count; i++)
        mk_array_push(&points, mk_mat4_mulv3(item->model, item->mesh->vertices[i].position, 1));
    assert_non_null(points.items);
    until_the_end(points.items, free);
    return points;
}

static MkBox box_of(const MkShot *figure, const char *part) {
    const Points points = points_of(figure, part);
    MkBox box = {points.items[0], points.items[0]};
    for (size_t i = 1; i < points.count; i++)
        box = (MkBox){glms_vec3_minv(box.min, points.items[i]),
                      glms_vec3_maxv(box.max, points.items[i])};
    return box;
}

static vec3s position_of(const MkShot *figure, const char *joint) {
    const uint32_t node = figure->rig->joints[joint_of(figure, joint)].node;
    return mk_column(&mk_shot_scene(figure)->world[node], 3);
}

static void the_validator_finds_nothing(void **state) {
    run(0, "cd \"$ROOT/tools\" && node -e '"
           "require(\"gltf-validator\").validateBytes(fs.readFileSync(process.argv[1]))"
           ".then((report) => console.log(JSON.stringify(report)))' ../scripts/character.glb"
           " >\"$OLDPWD/report.json\"");
    assert_string_equal(jq(".issues.messages", "report.json"), "[]");
    assert_string_equal(jq(".info.totalTriangleCount | 0 < . and . < 12000", "report.json"),
                        "true");
    run(0, "test $(wc -c <\"$ROOT/scripts/character.glb\") -lt 500000");
}

/* PNG encoders differ, so the texture is compared by its pixels and then handed back as it is. */
static void the_file_is_what_the_generator_makes(void **state) {
    run(0, "cp \"$ROOT/scripts/character.glb\" . && size=$(od -An -tu4 -j12 -N4 character.glb) &&"
           " tail -c +21 character.glb | head -c $size >document.json &&"
           " tail -c +$((29 + size)) character.glb >buffer.bin");
    assert_string_equal(jq(".bufferViews[.images[0].bufferView].byteOffset", "document.json"), "0");
    run(0, "head -c %s buffer.bin >texture.png", jq(".bufferViews[0].byteLength", "document.json"));
    run(0, "lua5.3 \"$ROOT/tools/character/main.lua\" model <texture.png | cmp - character.glb");
    run(0, "lua5.3 \"$ROOT/tools/character/main.lua\" texture | convert ppm:- fresh.png");
    assert_int_equal(count_different(read_png("fresh.png"), read_png("texture.png"), 1), 0);
}

static void it_stands_on_the_ground_and_faces_forwards(void **state) {
    const MkShot *figure = load_character("");
    assert_near(box_of(figure, "boots").min.y, 0, 1e-5);
    assert_near(box_of(figure, "hair").max.y, 1.65, 0.05);
    assert_near(box_of(figure, "hat").max.y, 1.65, 0.05);
    assert_true(box_of(figure, "backpack").min.z < box_of(figure, "sweater").min.z);
    assert_true(position_of(figure, "left_toes").z > position_of(figure, "left_ankle").z);
}

static void it_has_the_humanoids_joints_and_more(void **state) {
    const MkShot *figure = load_character("");
    const MkRig *humanoid = load("@humanoid", "")->rig;
    for (uint32_t joint = 0; joint < humanoid->joint_count; joint++)
        assert_true(position_of(figure, mk_joint_key(humanoid, joint).text).y > 0);
    const char *const pairs[] = {"collarbone", "shoulder", "elbow", "wrist", "thumb",
                                 "fingers",    "hip",      "knee",  "ankle", "toes"};
    for (size_t i = 0; i < MK_COUNT(pairs); i++) {
        const vec3s left = position_of(figure, text_of("left_%s", pairs[i]));
        assert_true(left.x > 0);
        assert_vec3(position_of(figure, text_of("right_%s", pairs[i])), -left.x, left.y, left.z);
    }
    for (size_t node = 0; node < mk_shot_scene(figure)->node_count; node++) {
        assert_vec3(mk_column(&mk_shot_scene(figure)->world[node], 0), 1, 0, 0);
        assert_vec3(mk_column(&mk_shot_scene(figure)->world[node], 1), 0, 1, 0);
    }
}

static void each_expression_shows(void **state) {
    const char *const names[] = {"smile", "blink", "surprise", "frown"};
    const char *view =
        "--size 96x96 --camera {\"eye\":[0,1.35,1],\"target\":[0,1.35,0],\"fov\":20}";
    load_character("");
    const MkImage *neutral = paint("character.glb", view);
    for (size_t i = 0; i < MK_COUNT(names); i++) {
        const MkImage *changed = paint("character.glb", text_of("%s --set %s=1", view, names[i]));
        assert_int_in_range(count_different(neutral, changed, 40), 100, 1500);
    }
}

static double greatest_weight(const char *clip, const char *target) {
    MkShot *figure = load_character(text_of("--clip %s", clip));
    double greatest = 0;
    for (int i = 0; i < 120; i++) {
        mk_clip_sample(clip_of(figure), clip_of(figure)->duration * i / 120, 1, false,
                       &figure->pose);
        greatest =
            fmax(greatest, mk_pose_value(&figure->pose, figure->rig, dof_of(figure, target)));
    }
    return greatest;
}

static void it_blinks_when_idle_and_smiles_when_it_waves(void **state) {
    assert_near(greatest_weight("idle", "blink"), 1, 0.01);
    assert_near(greatest_weight("wave", "smile"), 1, 0.01);
}

static void every_clip_ends_as_it_starts_but_for_its_travel(void **state) {
    for (size_t i = 0; i < MK_COUNT(clip_names); i++) {
        const MkShot *figure = load_character(text_of("--clip %s", clip_names[i]));
        assert_true(clip_of(figure)->loops);
        const MkAnimation *animation = figure->rig->clips.items[i].animation;
        assert_string_equal(animation->name, clip_names[i]);
        const MkAnimationCurve *travel = mk_animation_ending(animation).travel;
        assert_int_equal(travel != NULL, strstr("walk run", clip_names[i]) != NULL);
        for (size_t j = 0; j < animation->curve_count; j++) {
            const MkAnimationCurve *curve = &animation->curves[j];
            if (curve != travel)
                assert_memory_equal(mk_curve_key(curve, 0),
                                    mk_curve_key(curve, curve->key_count - 1),
                                    curve->width * sizeof(float));
        }
    }
}

/* The samples fall between the keys too. A vertex counts as planted within 1 mm of the ground. */
static void feet_neither_sink_nor_slide(void **state) {
    enum { SAMPLES = 97 };
    for (size_t i = 0; i < MK_COUNT(clip_names); i++) {
        MkShot *figure = load_character(text_of("--clip %s", clip_names[i]));
        Points before = {0};
        int airborne = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            const double time = clip_of(figure)->duration * sample / SAMPLES;
            go_to(figure, time);
            const float lowest = box_of(figure, "boots").min.y;
            if (lowest < -0.003F)
                fail_msg("%s sinks by %g at %g s", clip_names[i], (double)-lowest, time);
            airborne += lowest > 0.003F;
            const Points now = points_of(figure, "boots");
            for (size_t v = 0; v < before.count; v++) {
                const vec3s from = before.items[v];
                const vec3s to = now.items[v];
                const float slide = hypotf(to.x - from.x, to.z - from.z);
                if (fmaxf(from.y, to.y) < 0.001F && slide > 0.002F)
                    fail_msg("%s slides by %g at %g s", clip_names[i], (double)slide, time);
            }
            before = now;
        }
        if (strstr("run jump", clip_names[i]))
            assert_int_in_range(airborne, SAMPLES / 5, SAMPLES * 2 / 5);
        else
            assert_int_equal(airborne, 0);
    }
}

RUN_TESTS(TEST(the_validator_finds_nothing), TEST(the_file_is_what_the_generator_makes),
          TEST(it_stands_on_the_ground_and_faces_forwards),
          TEST(it_has_the_humanoids_joints_and_more), TEST(each_expression_shows),
          TEST(it_blinks_when_idle_and_smiles_when_it_waves),
          TEST(every_clip_ends_as_it_starts_but_for_its_travel), TEST(feet_neither_sink_nor_slide))
