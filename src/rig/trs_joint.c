#include "rig/trs_joint.h"

#include "base/decimal.h"

void mk_trs_joint_define(MkBlueprint *blueprint, MkNodeDef *node, vec3s scale) {
    static const char *const names[MK_TRS_DOFS] = {"tx", "ty", "tz", "x", "y",
                                                   "z",  "sx", "sy", "sz"};
    static const MkDofKind kinds[] = {MK_DOF_SLIDE, MK_DOF_TURN, MK_DOF_SCALE};
    node->kind = MK_NODE_JOINT;
    node->first_dof = (uint32_t)blueprint->dofs.count;
    node->dof_count = MK_TRS_DOFS;
    for (size_t i = 0; i < MK_TRS_DOFS; i++) {
        const MkAxis axis = i % MK_AXIS_COUNT;
        const MkDofKind kind = kinds[i / MK_AXIS_COUNT];
        const double rest = kind == MK_DOF_SCALE ? mk_shortest_decimal(scale.raw[axis]) : 0;
        const MkRange range =
            kind == MK_DOF_TURN ? (MkRange){-180, 0, 180} : (MkRange){rest, rest, rest};
        const MkDofDef dof = {range, mk_axis_vector(axis), kind,
                              mk_blueprint_add_string(blueprint, names[i]), true};
        mk_array_push(&blueprint->dofs, dof);
    }
}

/* Rounds to about a float's precision, so that a saved pose has short numbers and reads back
 * exactly. Adding zero turns -0 into 0. */
static void find_angles(mat4s rotation, double degrees[MK_AXIS_COUNT]) {
    mk_angles_xyz(&rotation, degrees);
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
        degrees[axis] = round(degrees[axis] * 1e5) / 1e5 + 0;
}

void mk_trs_joint_sample(const MkAnimationCurve *curve, const mat4s *rest, double time,
                         double values[MK_AXIS_COUNT]) {
    /* The inverse of a rotation is its transpose. */
    mat4s to_own = *rest;
    to_own.col[3] = glms_vec4(glms_vec3_zero(), 1);
    to_own = glms_mat4_transpose(to_own);
    if (curve->property == MK_PROPERTY_ROTATION) {
        find_angles(mk_mat4_mul(to_own, mk_quat_mat4(mk_curve_rotation(curve, time))), values);
        return;
    }
    vec3s vector = mk_curve_vector(curve, time);
    if (curve->property == MK_PROPERTY_TRANSLATION)
        vector = mk_transform_vector(&to_own, glms_vec3_sub(vector, mk_column(rest, 3)));
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
        values[axis] = vector.raw[axis] + 0;
}

void mk_trs_joint_blend(double degrees[MK_AXIS_COUNT], const double to[MK_AXIS_COUNT],
                        double weight) {
    find_angles(mk_quat_mat4(mk_slerp(glms_mat4_quat(mk_rotation_xyz(degrees)),
                                      glms_mat4_quat(mk_rotation_xyz(to)), weight)),
                degrees);
}
