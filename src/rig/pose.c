#include "rig/pose.h"

#include "base/hash.h"
#include "rig/motion.h"

#include <string.h>

bool mk_pose_init(MkPose *pose, const MkRig *rig, MkDiag *diag) {
    pose->angles = mk_alloc(rig->joint_count, sizeof *pose->angles, diag);
    pose->joint_count = rig->joint_count;
    if (pose->angles)
        mk_pose_rest(pose, rig);
    return pose->angles != NULL;
}

void mk_pose_free(MkPose *pose) {
    free(pose->angles);
    *pose = (MkPose){0};
}

void mk_pose_rest(MkPose *pose, const MkRig *rig) {
    for (size_t joint = 0; joint < rig->joint_count; joint++)
        for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
            pose->angles[joint].about[axis] = rig->joints[joint].ranges[axis].init;
    pose->position = glms_vec3_zero();
    pose->orientation = glms_quat_identity();
    pose->scale = 1;
    pose->time = 0;
}

void mk_pose_blank(MkPose *pose) {
    for (size_t joint = 0; joint < pose->joint_count; joint++)
        pose->angles[joint] = (MkAngles){{NAN, NAN, NAN}};
    pose->position = glms_vec3_broadcast(NAN);
    pose->orientation = (versors){{0, 0, 0, NAN}};
}

void mk_pose_copy(MkPose *to, const MkPose *from) {
    memcpy(to->angles, from->angles, from->joint_count * sizeof *from->angles);
    to->position = from->position;
    to->orientation = from->orientation;
    to->scale = from->scale;
    to->time = from->time;
    to->joint_count = from->joint_count;
}

uint64_t mk_pose_hash(const MkPose *pose) {
    const uint64_t placement =
        mk_hash_bytes(mk_hash_bytes(0, &pose->position, sizeof pose->position), &pose->orientation,
                      sizeof pose->orientation);
    return mk_hash_bytes(placement, pose->angles, pose->joint_count * sizeof *pose->angles);
}

void mk_pose_set_angle(MkPose *pose, const MkRig *rig, uint32_t joint, MkAxis axis, double degrees,
                       MkWhere where, MkDiag *diag) {
    const MkRange range = rig->joints[joint].ranges[axis];
    const double clamped = mk_clamp(degrees, range.min, range.max);
    pose->angles[joint].about[axis] = clamped;
    /* A limit such as 100/3 comes back from a saved state off by its last digit. */
    if (fabs(clamped - degrees) <= 1e-9)
        return;
    const MkPhrase cure = mk_range_is_free(range)
                              ? mk_phrase("its range is %g to %g", range.min, range.max)
                              : mk_phrase("the script locks that axis");
    mk_warn(diag, "angle-clamped", where,
            "%s.%s = %g is out of range, and is clamped to %g" MK_CURE "%s",
            mk_joint_key(rig, joint).text, mk_axis_names[axis], degrees, clamped, cure.text);
}

bool mk_rig_find_axis(const MkRig *rig, const char *text, MkWhere where, uint32_t *joint,
                      MkAxis *axis, MkDiag *diag) {
    /* A key may itself hold a dot, as Blender's "arm.L" does, so the whole text is tried first. */
    const char *dot = strrchr(text, '.');
    if (dot && !mk_keys_find(&rig->joint_keys, text, joint)) {
        const MkPhrase key = mk_phrase("%.*s", (int)(dot - text), text);
        const int named = mk_word_index(mk_axis_names, dot + 1);
        if (named >= 0) {
            *axis = (MkAxis)named;
            return mk_keys_require(&rig->joint_keys, key.text, "joint", where, joint, diag);
        }
        if (mk_keys_find(&rig->joint_keys, key.text, joint))
            return mk_fail(diag, "unknown-axis", where,
                           "there is no axis '%s'" MK_CURE "choose from x, y, z", dot + 1);
    }
    if (!mk_keys_require(&rig->joint_keys, text, "joint", where, joint, diag))
        return false;
    *axis = rig->joints[*joint].main_axis;
    return true;
}

static mat4s local_matrix(const MkRig *rig, const MkPose *pose, uint32_t node) {
    const MkNodeDef *definition = mk_rig_definition(rig, node);
    const mat4s own = mk_node_transform(&rig->blueprint, definition, pose->time);
    if (definition->kind != MK_NODE_JOINT)
        return own;
    const mat4s turn = mk_rotation_xyz(pose->angles[rig->nodes[node].slot].about);
    return rig->joint_frame == MK_JOINT_FRAME_OWN ? glms_mat4_mul(own, turn)
                                                  : glms_mat4_mul(turn, own);
}

/* A pose turns and scales it about where it is at time 0, so a root that moves takes its path
 * along. */
static mat4s place_root(const MkRig *rig, const MkPose *pose) {
    const mat4s root = local_matrix(rig, pose, 0);
    const bool moves = mk_rig_definition(rig, 0)->motion != MK_NONE;
    const mat4s start = moves ? local_matrix(rig, &(MkPose){.angles = pose->angles}, 0) : root;
    const mat4s turn = glms_mat4_scale(glms_quat_mat4(pose->orientation), pose->scale);
    const vec3s travel =
        mk_transform_vector(&turn, glms_vec3_sub(mk_column(&root, 3), mk_column(&start, 3)));
    mat4s world = glms_mat4_mul(turn, root);
    world.col[3] =
        glms_vec4(glms_vec3_add(glms_vec3_add(mk_column(&start, 3), pose->position), travel), 1);
    return world;
}

void mk_rig_place(const MkRig *rig, const MkPose *pose, mat4s *world) {
    world[0] = place_root(rig, pose);
    for (uint32_t node = 1; node < rig->node_count; node++)
        world[node] = glms_mat4_mul(world[rig->nodes[node].parent], local_matrix(rig, pose, node));
}

mat4s mk_rig_place_node(const MkRig *rig, const MkPose *pose, uint32_t node) {
    mat4s below = glms_mat4_identity();
    for (; node != 0; node = rig->nodes[node].parent)
        below = glms_mat4_mul(local_matrix(rig, pose, node), below);
    return glms_mat4_mul(place_root(rig, pose), below);
}

void mk_pose_carry(MkPose *pose, vec3s position, versors orientation) {
    pose->position = glms_vec3_add(position, glms_quat_rotatev(orientation, pose->position));
    pose->orientation = glms_quat_mul(orientation, pose->orientation);
}
