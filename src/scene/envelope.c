#include "scene/envelope.h"

/* A tangent takes a cubic curve at most this far past its keys, for each unit that it would cover
 * between them. */
static const double TANGENT_OVERSHOOT = 4.0 / 27;

static bool is_recorded(const MkDof *dof) {
    return dof->kind != MK_DOF_TURN && dof->kind != MK_DOF_QUATERNION;
}

bool mk_envelope_init(MkEnvelope *envelope, const MkRig *rig, MkArena *arena, MkDiag *diag) {
    *envelope = (MkEnvelope){0};
    if (rig->instances.count == 0)
        return true;
    envelope->largest = mk_arena_alloc(arena, rig->dof_count, sizeof(double), diag);
    for (size_t i = 0; envelope->largest && i < rig->dof_count; i++)
        envelope->largest[i] = fabs(rig->dofs[i].range.init);
    return envelope->largest != NULL;
}

void mk_envelope_add_pose(MkEnvelope envelope, const MkRig *rig, const MkPose *pose) {
    for (size_t i = 0; envelope.largest && i < rig->dof_count; i++)
        if (is_recorded(&rig->dofs[i]))
            envelope.largest[i] = fmax(envelope.largest[i], fabs(mk_pose_value(pose, rig, i)));
}

/* Returns the part of a curve's value or tangent that the binding follows. A joint slides along its
 * own axes. */
static double component_of(const MkCurveBinding *binding, const float *numbers) {
    return binding->curve->property == MK_PROPERTY_TRANSLATION
               ? glms_vec3_dot(mk_column(binding->rest, (int)binding->component),
                               mk_vec3(numbers[0], numbers[1], numbers[2]))
               : numbers[binding->component];
}

static double largest_in_curve(const MkCurveBinding *binding) {
    const MkAnimationCurve *curve = binding->curve;
    const double rest = curve->property == MK_PROPERTY_TRANSLATION
                            ? component_of(binding, binding->rest->col[3].raw)
                            : 0;
    double largest = 0;
    double overshoot = 0;
    for (size_t key = 0; key < curve->key_count; key++) {
        const float *value = mk_curve_key(curve, key);
        largest = fmax(largest, fabs(component_of(binding, value) - rest));
        if (curve->interpolation != MK_INTERPOLATION_CUBIC || key == 0)
            continue;
        const double tangents =
            fabs(component_of(binding, mk_curve_key(curve, key - 1) + curve->width)) +
            fabs(component_of(binding, value - curve->width));
        overshoot = fmax(overshoot, tangents * (curve->times[key] - curve->times[key - 1]));
    }
    return largest + TANGENT_OVERSHOOT * overshoot;
}

/* Of a document's curves, only a Bézier curve goes past its keys. */
static double largest_in_keys(const MkKeyframeArray *keys) {
    double largest = fabs(keys->items[0].value);
    for (const MkKeyframe *from = keys->items; from < mk_array_last(keys); from++) {
        const double rise = from[1].value - from->value;
        largest = fmax(largest, fabs(from[1].value));
        if (from->curve == MK_CURVE_BEZIER)
            largest = fmax(largest, fmax(fabs(from->value + rise * from->ease[1]),
                                         fabs(from->value + rise * from->ease[3])));
    }
    return largest;
}

void mk_envelope_add_clip(MkEnvelope envelope, const MkClip *clip) {
    for (size_t i = 0; envelope.largest && i < clip->tracks.count; i++) {
        const MkTrack *track = &clip->tracks.items[i];
        const size_t dof = track->channel - MK_CHANNEL_DOFS;
        if (track->channel >= MK_CHANNEL_DOFS && is_recorded(&clip->rig->dofs[dof]))
            envelope.largest[dof] =
                fmax(envelope.largest[dof], track->binding.curve ? largest_in_curve(&track->binding)
                                                                 : largest_in_keys(&track->keys));
    }
}
