#include "session/replay/reload.h"

#include <stdlib.h>

typedef struct JointMapping {
    const MkRig *before, *after;
    uint32_t *old_joints; /* for each new joint, the old one with its key, or MK_NONE */
} JointMapping;

/* Returns the old rig's degree of freedom with the same joint key, name and kind, or NULL. */
static const MkDof *earlier_dof(const JointMapping *mapping, const MkDof *dof) {
    const uint32_t joint = mapping->old_joints[dof->joint];
    const uint32_t index =
        joint == MK_NONE ? MK_NONE : mk_joint_find_dof(mapping->before, joint, dof->name);
    return index != MK_NONE && mapping->before->dofs[index].kind == dof->kind
               ? &mapping->before->dofs[index]
               : NULL;
}

static void inherit_values(const JointMapping *mapping, const double *before, double *after) {
    for (size_t i = 0; i < mapping->after->dof_count; i++) {
        const MkDof *dof = &mapping->after->dofs[i];
        const MkDof *old = earlier_dof(mapping, dof);
        if (!old || mk_dof_is_at_rest(old, before))
            mk_dof_rest(dof, after);
        else if (mk_dof_is_scalar(dof))
            after[dof->value] = mk_clamp(before[old->value], dof->range.min, dof->range.max);
        else
            mk_dof_set_quaternion(dof, mk_dof_quaternion(old, before), after);
    }
}

static bool inherit_pose(const JointMapping *mapping, const MkPose *before, MkPose *after,
                         MkDiag *diag) {
    mk_pose_free(after);
    if (!mk_pose_init(after, mapping->after, diag))
        return false;
    inherit_values(mapping, before->values, after->values);
    after->position = before->position;
    after->orientation = before->orientation;
    after->time = before->time;
    return true;
}

/* `after` starts as a copy of `before` that owns nothing. */
static bool inherit_session(const JointMapping *mapping, const MkSession *before, MkSession *after,
                            MkDiag *diag) {
    const size_t count = mapping->after->joint_count;
    const size_t value_count = mapping->after->value_count;
    after->selected = mk_alloc(count, sizeof *after->selected, diag);
    if (!after->selected)
        return false;
    if (!mk_array_reserve(&after->history.entries, before->history.count * value_count))
        return mk_fail_memory(diag);
    after->history.entries.count = before->history.count * value_count;
    double *entries = after->history.entries.items;
    for (size_t joint = 0; joint < count; joint++)
        after->selected[joint] =
            mapping->old_joints[joint] != MK_NONE && before->selected[mapping->old_joints[joint]];
    for (size_t i = 0; i < before->history.count; i++)
        inherit_values(mapping, before->history.entries.items + i * mapping->before->value_count,
                       entries + i * value_count);
    return inherit_pose(mapping, &before->pose, &after->pose, diag);
}

bool mk_replay_reload(MkReplay *replay, MkDiag *diag) {
    const MkRig *old = replay->shot.rig;
    MkShot shot;
    if (!mk_shot_load_world(&shot, mk_rig_path(old), &replay->settings, MK_COURSE_DEFAULTS, diag)) {
        mk_shot_free(&shot);
        return false;
    }
    shot.size = replay->shot.size;
    shot.style = replay->shot.style;
    shot.request = replay->shot.request;
    const MkCameraPlan *camera = &replay->shot.camera;
    shot.camera = (MkCameraPlan){{shot.camera.follow.node, camera->follow.distance},
                                 shot.camera.clip,
                                 camera->bounds,
                                 camera->size,
                                 camera->base};
    const JointMapping mapping = {old, shot.rig,
                                  mk_alloc(shot.rig->joint_count, sizeof(uint32_t), diag)};
    for (size_t joint = 0; mapping.old_joints && joint < shot.rig->joint_count; joint++)
        if (!mk_keys_find(&old->joint_keys, mk_joint_key(shot.rig, joint).text,
                          &mapping.old_joints[joint]))
            mapping.old_joints[joint] = MK_NONE;

    MkSession session = replay->session;
    session.setup.rig = shot.rig;
    session.pose = (MkPose){0};
    session.history =
        (MkHistory){.count = session.history.count, .current = session.history.current};
    session.selected = NULL;
    session.picked = MK_NONE;
    /* The camera stops following a clicked part, because that part belongs to the old puppet. */
    session.camera_changes.follow = shot.camera.follow;
    const bool ok = mapping.old_joints && mk_diag_can_continue(diag) &&
                    inherit_pose(&mapping, &replay->shot.pose, &shot.pose, diag) &&
                    inherit_session(&mapping, &replay->session, &session, diag);
    free(mapping.old_joints);
    mk_session_free(ok ? &replay->session : &session);
    mk_shot_free(ok ? &replay->shot : &shot);
    if (ok) {
        replay->session = session;
        replay->shot = shot;
    }
    return ok;
}
