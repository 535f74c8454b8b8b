#include "formats/pose_file.h"

#include "formats/json_out.h"

#include <string.h>

static bool read_angle(const MkValue *value, const MkRig *rig, uint32_t joint, MkAxis axis,
                       MkPose *pose) {
    double degrees = 0;
    if (!value->json || !mk_value_number(value, &degrees))
        return !value->json;
    /* Spelling out the place costs more than all the rest, and only a warning needs it. */
    const MkRange range = rig->joints[joint].ranges[axis];
    MkPhrase key;
    const MkWhere where =
        mk_range_holds(range, degrees) ? value->where : mk_value_where(value, &key);
    mk_pose_set_angle(pose, rig, joint, axis, degrees, where, value->diag);
    return true;
}

static bool read_joint(const MkValue *value, const MkRig *rig, MkPose *pose) {
    uint32_t joint = 0;
    MkPhrase key;
    if (!mk_keys_find(&rig->joint_keys, value->key, &joint))
        return mk_keys_require(&rig->joint_keys, value->key, "joint", mk_value_where(value, &key),
                               &joint, value->diag);
    if (json_is_number(value->json))
        return read_angle(value, rig, joint, rig->joints[joint].main_axis, pose);
    if (!json_is_object(value->json))
        return mk_value_reject(value,
                               "degrees as a number, or an object such as {\"x\": 10, \"y\": -20}");
    bool ok = mk_value_check_keys(value, mk_axis_names);
    for (MkAxis axis = 0; ok && axis < MK_AXIS_COUNT; axis++) {
        const MkValue angle = mk_value_member(value, mk_axis_names[axis]);
        ok = read_angle(&angle, rig, joint, axis, pose);
    }
    return ok;
}

static bool read_joints(const MkValue *joints, const MkRig *rig, MkPose *pose) {
    if (joints->json && !json_is_object(joints->json))
        return mk_value_reject(joints, "an object such as {\"left_elbow\": -45}");
    MK_EACH_MEMBER (joints, joint) {
        if (!read_joint(&joint, rig, pose))
            return false;
    }
    return true;
}

static bool read_turns(const MkValue *value, versors *orientation) {
    double degrees[MK_AXIS_COUNT] = {0};
    bool ok = mk_value_check_keys(value, mk_axis_names);
    for (MkAxis axis = 0; ok && axis < MK_AXIS_COUNT; axis++) {
        const MkValue angle = mk_value_member(value, mk_axis_names[axis]);
        ok = mk_value_number(&angle, &degrees[axis]);
    }
    *orientation = glms_mat4_quat(mk_rotation_xyz(degrees));
    return ok;
}

static bool read_orientation(const MkValue *value, versors *orientation) {
    if (!value->json)
        return true;
    if (json_is_object(value->json))
        return read_turns(value, orientation);
    if (json_array_size(value->json) != 4)
        return mk_value_reject(
            value, "a quaternion [x, y, z, w], or degrees as {\"x\": 0, \"y\": 90, \"z\": 0}");
    if (!mk_value_floats(value, orientation->raw, 4))
        return false;
    const float length = glms_quat_norm(*orientation);
    if (length < 1e-6F)
        return mk_value_fail(value, "bad-value",
                             "this quaternion has no length" MK_CURE
                             "write [0, 0, 0, 1] for no turn");
    /* One that we wrote must come back bit for bit. */
    if (fabsf(length - 1) > 1e-6F)
        *orientation = glms_quat_normalize(*orientation);
    return true;
}

bool mk_pose_read(const MkValue *document, const MkRig *rig, MkPose *pose, MkPoseExtras *extras) {
    return mk_value_check_keys(document, mk_pose_keys) &&
           mk_pose_read_members(document, rig, pose, extras);
}

bool mk_pose_read_members(const MkValue *document, const MkRig *rig, MkPose *pose,
                          MkPoseExtras *extras) {
    const MkValue time = mk_value_member(document, "time");
    const MkValue name = mk_value_member(document, "name");
    const MkValue joints = mk_value_member(document, "joints");
    const MkValue position = mk_value_member(document, "position");
    const MkValue orientation = mk_value_member(document, "orientation");
    const MkValue camera = mk_value_member(document, "camera");
    *extras = (MkPoseExtras){.has_camera = camera.json != NULL};
    return mk_value_seconds(&time, &pose->time) && mk_value_text(&name, &extras->name) &&
           read_joints(&joints, rig, pose) && mk_value_floats(&position, pose->position.raw, 3) &&
           read_orientation(&orientation, &pose->orientation) &&
           (!camera.json || mk_camera_read(&camera, &extras->camera));
}

bool mk_pose_assign(const char *assignment, const MkRig *rig, MkPose *pose, MkWhere where,
                    MkDiag *diag) {
    const char *equals = strrchr(assignment, '=');
    double degrees = 0;
    if (!equals || !mk_parse_number(equals + 1, &degrees))
        return mk_fail(diag, "bad-value", where,
                       "'%s' does not end in a finite number of degrees" MK_CURE
                       "write KEY=DEGREES or KEY.AXIS=DEGREES, such as head.y=-20.5",
                       assignment);
    uint32_t joint = 0;
    MkAxis axis = MK_AXIS_X;
    if (!mk_rig_find_axis(rig, mk_phrase("%.*s", (int)(equals - assignment), assignment).text,
                          where, &joint, &axis, diag))
        return false;
    mk_pose_set_angle(pose, rig, joint, axis, degrees, where, diag);
    return true;
}

json_t *mk_pose_to_json(const MkRig *rig, const MkPose *pose, const MkCamera *camera) {
    json_t *joints = json_object();
    for (size_t i = 0; i < rig->joint_count; i++) {
        json_t *angles = json_object();
        for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
            angles = mk_json_set(angles, mk_axis_names[axis],
                                 mk_json_number(pose->angles[i].about[axis]));
        joints = mk_json_set(joints, mk_joint_key(rig, i).text, angles);
    }
    json_t *document = json_pack("{si so so so}", "version", 1, "joints", joints, "position",
                                 mk_json_floats(pose->position.raw, 3), "orientation",
                                 mk_json_floats(pose->orientation.raw, 4));
    if (pose->time != 0)
        document = mk_json_set(document, "time", mk_json_number(pose->time));
    return camera ? mk_json_set(document, "camera", mk_camera_to_json(camera)) : document;
}
