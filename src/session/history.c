#include "session/history.h"

#include <string.h>

bool mk_history_init(MkHistory *history, const MkPose *pose, MkDiag *diag) {
    *history = (MkHistory){.values = mk_alloc(pose->value_count, sizeof *pose->values, diag)};
    if (history->values)
        memcpy(history->values, pose->values, pose->value_count * sizeof *pose->values);
    return history->values != NULL;
}

void mk_history_free(MkHistory *history) {
    free(history->values);
    mk_array_free(&history->changes);
    mk_array_free(&history->step_ends);
    mk_array_free(&history->watched);
    *history = (MkHistory){0};
}

/* Returns how many changes the first `steps` steps hold. */
static size_t changes_in(const MkHistory *history, size_t steps) {
    return steps > 0 ? history->step_ends.items[steps - 1] : 0;
}

void mk_history_watch(MkHistory *history, MkDofSpan dofs) {
    mk_array_push(&history->watched, dofs);
}

bool mk_history_push(MkHistory *history, const MkRig *rig, const MkPose *pose, MkDiag *diag) {
    const size_t start = changes_in(history, history->current);
    size_t end = start;
    for (size_t i = 0; i < history->watched.count; i++) {
        const MkDofSpan dofs = history->watched.items[i];
        for (uint32_t dof = dofs.first; dof < dofs.first + dofs.count; dof++) {
            double *kept = &history->values[rig->dofs[dof].value];
            const double value = pose->values[rig->dofs[dof].value];
            if (value == *kept)
                continue;
            history->changes.count = end++;
            if (!mk_array_push(&history->changes, (MkValueChange){dof, *kept, value}))
                return mk_fail_memory(diag);
            *kept = value;
        }
    }
    history->watched.count = 0;
    if (end > start) {
        history->step_ends.count = history->current;
        history->current += mk_array_push(&history->step_ends, end);
    }
    return mk_array_check(&history->watched, diag) && mk_array_check(&history->step_ends, diag);
}

static void go_to(MkHistory *history, size_t steps, const MkRig *rig, MkPose *pose) {
    const size_t from = changes_in(history, history->current);
    const size_t to = changes_in(history, steps);
    const bool is_undo = to < from;
    for (size_t at = from; at != to;) {
        const MkValueChange *change = &history->changes.items[is_undo ? --at : at++];
        const uint32_t value = rig->dofs[change->dof].value;
        pose->values[value] = history->values[value] = is_undo ? change->before : change->after;
    }
    history->current = steps;
    history->restored_from = is_undo ? to : from;
    history->restored_to = is_undo ? from : to;
}

bool mk_history_undo(MkHistory *history, const MkRig *rig, MkPose *pose) {
    const bool has_step = mk_history_undo_steps(history) > 0;
    go_to(history, history->current - has_step, rig, pose);
    return has_step;
}

bool mk_history_redo(MkHistory *history, const MkRig *rig, MkPose *pose) {
    const bool has_step = mk_history_redo_steps(history) > 0;
    go_to(history, history->current + has_step, rig, pose);
    return has_step;
}

void mk_history_reset(MkHistory *history, const MkRig *rig, MkPose *pose) {
    go_to(history, 0, rig, pose);
    history->step_ends.count = 0;
}
