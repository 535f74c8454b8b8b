/* The undo stack of joint values. */
#pragma once

#include "rig/pose.h"

/* Zero is an empty one, which the first push starts. */
typedef struct MkHistory {
    MK_ARRAY(double) entries;
    size_t count;
    size_t current;
} MkHistory;

/* Does nothing if the values equal the current entry; else drops the entries above it. */
bool mk_history_push(MkHistory *history, const MkPose *pose, MkDiag *diag);

/* Each sets the pose's values, or at the end of the stack returns false. */
bool mk_history_undo(MkHistory *history, MkPose *pose);
bool mk_history_redo(MkHistory *history, MkPose *pose);

/* Goes back to the first entry, and forgets the others. */
void mk_history_reset(MkHistory *history, MkPose *pose);

void mk_history_free(MkHistory *history);

static inline size_t mk_history_undo_steps(const MkHistory *history) {
    return history->current;
}

static inline size_t mk_history_redo_steps(const MkHistory *history) {
    return history->count - history->current - 1;
}
