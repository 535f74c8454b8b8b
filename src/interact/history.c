#include "interact/history.h"

#include <string.h>

static const MkAngles *current_entry(const MkHistory *history, const MkPose *pose) {
    return history->entries.items + history->current * pose->joint_count;
}

static bool is_current(const MkHistory *history, const MkPose *pose) {
    const MkAngles *entry = current_entry(history, pose);
    for (size_t joint = 0; joint < pose->joint_count; joint++)
        for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
            if (entry[joint].about[axis] != pose->angles[joint].about[axis])
                return false;
    return true;
}

bool mk_history_push(MkHistory *history, const MkPose *pose, MkDiag *diag) {
    if (history->count > 0 && is_current(history, pose))
        return true;

    const size_t kept = history->count > 0 ? history->current + 1 : 0;
    history->entries.count = kept * pose->joint_count;
    if (!mk_array_append(&history->entries, pose->angles, pose->joint_count))
        return mk_fail_memory(diag);
    history->current = kept;
    history->count = kept + 1;
    return true;
}

static void go_to(MkHistory *history, size_t entry, MkPose *pose) {
    history->current = entry;
    memcpy(pose->angles, current_entry(history, pose), pose->joint_count * sizeof(MkAngles));
}

bool mk_history_undo(MkHistory *history, MkPose *pose) {
    if (mk_history_undo_steps(history) == 0)
        return false;
    go_to(history, history->current - 1, pose);
    return true;
}

bool mk_history_redo(MkHistory *history, MkPose *pose) {
    if (mk_history_redo_steps(history) == 0)
        return false;
    go_to(history, history->current + 1, pose);
    return true;
}

void mk_history_reset(MkHistory *history, MkPose *pose) {
    go_to(history, 0, pose);
    history->count = 1;
}

void mk_history_free(MkHistory *history) {
    mk_array_free(&history->entries);
    *history = (MkHistory){0};
}
