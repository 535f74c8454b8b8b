/* The undo stack of joint values. */
#pragma once

#include "rig/pose.h"

/* A zeroed history is empty. The first push stores the starting values. */
typedef struct MkHistory {
    MK_ARRAY(double) entries; /* all the values of a pose, for each entry in turn */
    size_t count;
    size_t current;
} MkHistory;

/* Pushes the pose's values and drops the entries that could have been redone. Does nothing if the
 * values equal the current entry. */
bool mk_history_push(MkHistory *history, const MkPose *pose, MkDiag *diag);

/* Each of these sets the pose's values, or returns false if there is no entry to go to. */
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
