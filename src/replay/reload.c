#include "replay/reload.h"

#include <stdlib.h>

typedef struct JointMapping {
    const MkRig *before, *after;
    uint32_t *ancestors; /* for each new joint, the old one with its key, or MK_NONE */
} JointMapping;

static void inherit_angles(const JointMapping *mapping, const MkAngles *before, MkAngles *after) {
    for (size_t joint = 0; joint < mapping->after->joint_count; joint++) {
        const uint32_t old = mapping->ancestors[joint];
        for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++) {
            const MkRange range = mapping->after->joints[joint].ranges[axis];
            const bool at_rest =
                old == MK_NONE ||
                before[old].about[axis] == mapping->before->joints[old].ranges[axis].init;
            after[joint].about[axis] =
                at_rest ? range.init : mk_clamp(before[old].about[axis], range.min, range.max);
        }
    }
}

static bool inherit_pose(const JointMapping *mapping, const MkPose *before, MkPose *after,
                         MkDiag *diag) {
    mk_pose_free(after);
    if (!mk_pose_init(after, mapping->after, diag))
        return false;
    inherit_angles(mapping, before->angles, after->angles);
    after->position = before->position;
    after->orientation = before->orientation;
    after->time = before->time;
    return true;
}

/* `after` starts as a copy of `before` that owns nothing. */
static bool inherit_session(const JointMapping *mapping, const MkSession *before, MkSession *after,
                            MkDiag *diag) {
    const size_t count = mapping->after->joint_count;
    after->selected = mk_alloc(count, sizeof *after->selected, diag);
    if (!after->selected)
        return false;
    if (!mk_array_reserve(&after->history.entries, before->history.count * count))
        return mk_fail_memory(diag);
    after->history.entries.count = before->history.count * count;
    MkAngles *entries = after->history.entries.items;
    for (size_t joint = 0; joint < count; joint++)
        after->selected[joint] =
            mapping->ancestors[joint] != MK_NONE && before->selected[mapping->ancestors[joint]];
    for (size_t i = 0; i < before->history.count; i++)
        inherit_angles(mapping, before->history.entries.items + i * mapping->before->joint_count,
                       entries + i * count);
    return inherit_pose(mapping, &before->pose, &after->pose, diag);
}

bool mk_replay_reload(MkReplay *replay, MkDiag *diag) {
    const MkRig *old = replay->shot.rig;
    MkShot shot;
    if (!mk_shot_load_world(&shot, mk_rig_path(old), &replay->options, diag)) {
        mk_shot_free(&shot);
        return false;
    }
    shot.request = replay->shot.request;
    shot.builder.follow.distance = replay->shot.builder.follow.distance;
    shot.builder.ball = replay->shot.builder.ball;
    shot.builder.aimed_size = replay->shot.builder.aimed_size;
    const JointMapping mapping = {old, shot.rig,
                                  mk_alloc(shot.rig->joint_count, sizeof(uint32_t), diag)};
    for (size_t joint = 0; mapping.ancestors && joint < shot.rig->joint_count; joint++)
        if (!mk_keys_find(&old->joint_keys, mk_joint_key(shot.rig, joint).text,
                          &mapping.ancestors[joint]))
            mapping.ancestors[joint] = MK_NONE;

    MkSession session = replay->session;
    session.setup.rig = shot.rig;
    session.pose = (MkPose){0};
    session.history =
        (MkHistory){.count = session.history.count, .current = session.history.current};
    session.selected = NULL;
    session.picked = MK_NONE;
    session.viewing.follow = shot.builder.follow; /* a part that was clicked is the old puppet's */
    const bool ok = mapping.ancestors && mk_diag_may_go_on(diag) &&
                    inherit_pose(&mapping, &replay->shot.pose, &shot.pose, diag) &&
                    inherit_session(&mapping, &replay->session, &session, diag);
    free(mapping.ancestors);
    mk_session_free(ok ? &replay->session : &session);
    mk_shot_free(ok ? &replay->shot : &shot);
    if (ok) {
        replay->session = session;
        replay->shot = shot;
    }
    return ok;
}
