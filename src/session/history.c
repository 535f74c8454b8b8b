#include "session/history.h"

#include <string.h>

static const double *current_entry(const MkHistory *history, const MkPose *pose) {
    return history->entries.items + history->current * pose->value_count;
}

static bool is_current(const MkHistory *history, const MkPose *pose) {
    const double *entry = current_entry(history, pose);
    for (size_t i = 0; i < pose->value_count; i++)
        if (entry[i] != pose->values[i])
            return false;
    return true;
}

bool mk_history_push(MkHistory *history, const MkPose *pose, MkDiag *diag) {
    if (history->count > 0 && is_current(history, pose))
        return true;

    const size_t kept = history->count > 0 ? history->current + 1 : 0;
    history->entries.count = kept * pose->value_count;
    if (!mk_array_append(&history->entries, pose->values, pose->value_count))
        return mk_fail_memory(diag);
    history->current = kept;
    history->count = kept + 1;
    return true;
}

static void go_to(MkHistory *history, size_t entry, MkPose *pose) {
    history->current = entry;
    memcpy(pose->values, current_entry(history, pose), pose->value_count * sizeof(double));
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
