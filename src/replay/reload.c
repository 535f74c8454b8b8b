#include "replay/reload.h"

#include <stdlib.h>

typedef struct Heritage {
    const MkRig *before, *after;
    uint32_t *ancestors; /* for each new joint, the old one with its key, or MK_NONE */
} Heritage;

static void inherit_angles(const Heritage *heritage, const MkAngles *before, MkAngles *after) {
    for (size_t joint = 0; joint < heritage->after->joint_count; joint++) {
        const uint32_t old = heritage->ancestors[joint];
        for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++) {
            const MkRange range = heritage->after->joints[joint].ranges[axis];
            const bool at_rest =
                old == MK_NONE ||
                before[old].about[axis] == heritage->before->joints[old].ranges[axis].init;
            after[joint].about[axis] =
                at_rest ? range.init : mk_clamp(before[old].about[axis], range.min, range.max);
        }
    }
}

static bool inherit_pose(const Heritage *heritage, const MkPose *before, MkPose *after,
                         MkDiag *diag) {
    mk_pose_free(after);
    if (!mk_pose_init(after, heritage->after, diag))
        return false;
    inherit_angles(heritage, before->angles, after->angles);
    after->position = before->position;
    after->orientation = before->orientation;
    after->time = before->time;
    return true;
}

/* `after` starts as a copy of `before` that owns nothing. */
static bool inherit_session(const Heritage *heritage, const MkSession *before, MkSession *after,
                            MkDiag *diag) {
    const size_t count = heritage->after->joint_count;
    after->selected = mk_alloc(count, sizeof *after->selected, diag);
    MkAngles *entries =
        mk_buffer_extend(&after->history.entries, before->history.count * count * sizeof *entries);
    if (!after->selected || !mk_buffer_check(&after->history.entries, diag))
        return false;
    for (size_t joint = 0; joint < count; joint++)
        after->selected[joint] =
            heritage->ancestors[joint] != MK_NONE && before->selected[heritage->ancestors[joint]];
    for (size_t i = 0; i < before->history.count; i++)
        inherit_angles(heritage,
                       MK_ITEMS(before->history.entries, MkAngles) +
                           i * heritage->before->joint_count,
                       entries + i * count);
    return inherit_pose(heritage, &before->pose, &after->pose, diag);
}

bool mk_replay_reload(MkReplay *replay, MkDiag *diag) {
    const MkRig *old = replay->subject.rig;
    MkSubject subject;
    if (!mk_subject_load_world(&subject, mk_rig_path(old), &replay->options, diag)) {
        mk_subject_free(&subject);
        return false;
    }
    subject.request = replay->subject.request;
    subject.director.follow.distance = replay->subject.director.follow.distance;
    subject.director.ball = replay->subject.director.ball;
    subject.director.aimed_size = replay->subject.director.aimed_size;
    const Heritage heritage = {old, subject.rig,
                               mk_alloc(subject.rig->joint_count, sizeof(uint32_t), diag)};
    for (size_t joint = 0; heritage.ancestors && joint < subject.rig->joint_count; joint++)
        if (!mk_keys_find(&old->joint_keys, mk_joint_key(subject.rig, joint).text,
                          &heritage.ancestors[joint]))
            heritage.ancestors[joint] = MK_NONE;

    MkSession session = replay->session;
    session.setup.rig = subject.rig;
    session.pose = (MkPose){0};
    session.history.entries = (MkBuffer){0};
    session.selected = NULL;
    session.picked = MK_NONE;
    session.viewing.follow =
        subject.director.follow; /* a part that was clicked is the old puppet's */
    const bool ok = heritage.ancestors && mk_diag_may_go_on(diag) &&
                    inherit_pose(&heritage, &replay->subject.pose, &subject.pose, diag) &&
                    inherit_session(&heritage, &replay->session, &session, diag);
    free(heritage.ancestors);
    mk_session_free(ok ? &replay->session : &session);
    mk_subject_free(ok ? &replay->subject : &subject);
    if (ok) {
        replay->session = session;
        replay->subject = subject;
    }
    return ok;
}
