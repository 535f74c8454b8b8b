#include "support/support.h"

#include "base/source.h"
#include "mesh/query.h"
#include "scene/framing.h"

static void it_has_the_courses_joints_and_more(void **state) {
    const MkShot *figure = load("@humanoid", "");
    const char *const limbs[] = {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"};
    for (size_t i = 0; i < 2 * MK_COUNT(limbs); i++) {
        const MkJoint *joint = &figure->rig->joints[joint_of(
            figure, text_of("%s_%s", i % 2 ? "left" : "right", limbs[i / 2]))];
        assert_true(joint->is_pickable);
        assert_string_equal(figure->rig->dofs[joint->main_dof].name, "x");
    }
    assert_true(mk_range_is_free(figure->rig->dofs[dof_of(figure, "left_shoulder.z")].range));
    assert_true(mk_range_is_free(figure->rig->dofs[dof_of(figure, "right_hip.z")].range));
    assert_int_equal(figure->rig->head, joint_of(figure, "head"));
    assert_int_equal(mk_rig_count_interactive_dofs(figure->rig), 16);
}

static void every_example_loads_cleanly_and_stays_in_view(void **state) {
    const MkCamera course = mk_camera_course();
    int poses = 0;
    for (const MkEmbedded *file = mk_embedded_files; file->name; file++) {
        const bool is_pose = strcmp(file->folder, "poses") == 0;
        if (!is_pose && strcmp(file->folder, "cameras") != 0)
            continue;
        const MkShot *figure =
            load("@humanoid", text_of("--%s @%s", is_pose ? "pose" : "camera", file->name));
        assert_string_equal(heard(), "");
        if (!mk_camera_sees_all(&course, &figure->builder.scene.list, (MkSize){1024, 768}))
            fail_msg("@%s leaves the course's view", file->name);
        poses += is_pose;
    }
    assert_true(poses >= 12);
}

static bool holds(const MkDrawItem *item, vec3s point) {
    const MkInverse inverse = mk_inverse(item->model);
    return mk_mesh_contains(item->mesh, mk_untransform(&inverse, point), 1);
}

/* Whether a point half a radius inside the joint's ball lies in another part that `mover` moves. */
static bool ball_reaches(const MkShot *figure, uint32_t ball, uint32_t mover) {
    const mat4s *model = &figure->builder.scene.list.items[ball].model;
    for (uint32_t part = 0; part < figure->rig->part_count; part++) {
        if (part == ball || figure->rig->parts[part].mover != mover)
            continue;
        const vec3s centre = mk_column(model, 3);
        const vec3s towards = glms_vec3_normalize(
            glms_vec3_sub(mk_column(&figure->builder.scene.list.items[part].model, 3), centre));
        if (holds(&figure->builder.scene.list.items[part],
                  mk_along(centre, towards, glms_vec3_norm(mk_column(model, 0)) / 2)))
            return true;
    }
    return false;
}

/* A round ball at the pivot looks the same in every pose, so what it overlaps at rest it always
 * does. */
static void no_pose_can_open_a_gap(void **state) {
    const char *const builds[] = {"", "-D arms=1.5 -D legs=0.7 -D head=1.4",
                                  "-D girth=1.4 -D torso=1.2"};
    for (size_t i = 0; i < MK_COUNT(builds); i++) {
        const MkShot *figure = load("@humanoid", builds[i]);
        for (uint32_t joint = 0; joint < figure->rig->joint_count; joint++) {
            const uint32_t ball =
                part_of(figure, text_of("%s_ball", mk_joint_key(figure->rig, joint).text));
            const mat4s own =
                mk_rig_definition(figure->rig, figure->rig->parts[ball].node)->transform;
            assert_vec3(mk_column(&own, 3), 0, 0, 0);
            assert_true(own.m00 == own.m11 && own.m11 == own.m22);
            if (!ball_reaches(figure, ball, joint) ||
                !ball_reaches(figure, ball, figure->rig->joints[joint].parent))
                fail_msg("%s has a gap with '%s'", mk_joint_key(figure->rig, joint).text,
                         builds[i]);
        }
    }
}

static void its_face_shows_where_it_looks(void **state) {
    assert_true(count_different(paint("@humanoid", "--set head.y=15"), paint("@humanoid", ""), 30) >
                500);
}

RUN_TESTS(TEST(it_has_the_courses_joints_and_more),
          TEST(every_example_loads_cleanly_and_stays_in_view), TEST(no_pose_can_open_a_gap),
          TEST(its_face_shows_where_it_looks))
