/* The undo stack of joint values and morph weights. Each step holds only what it changed. */
#pragma once

#include "rig/pose.h"

typedef struct MkValueChange {
    uint32_t dof;
    double before, after;
} MkValueChange;

typedef struct MkHistory {
    double *values;                  /* all of a pose's, as they are after the current step */
    MK_ARRAY(MkValueChange) changes; /* of each step in turn */
    MkCountArray step_ends;          /* where each step ends in `changes` */
    size_t current;                  /* how many of the steps are applied */
    MK_ARRAY(MkDofSpan) watched;     /* the values that the next push compares */
    /* This is the range of `changes` that the latest undo, redo or reset applied or took back. */
    size_t restored_from, restored_to;
} MkHistory;

/* Starts with no steps, at the pose's values. Free the history whatever the result. */
bool mk_history_init(MkHistory *history, const MkPose *pose, MkDiag *diag);
void mk_history_free(MkHistory *history);

/* Tells the history that these values may have changed since the last push. */
void mk_history_watch(MkHistory *history, MkDofSpan dofs);

/* Pushes what has changed in the watched values, and drops the steps that could have been redone.
 * Does nothing if no value has changed. */
bool mk_history_push(MkHistory *history, const MkRig *rig, const MkPose *pose, MkDiag *diag);

/* Each of these sets the pose's values, or returns false if there is no step to take. */
bool mk_history_undo(MkHistory *history, const MkRig *rig, MkPose *pose);
bool mk_history_redo(MkHistory *history, const MkRig *rig, MkPose *pose);

/* Undoes all the steps, and forgets them. */
void mk_history_reset(MkHistory *history, const MkRig *rig, MkPose *pose);

static inline size_t mk_history_undo_steps(const MkHistory *history) {
    return history->current;
}

static inline size_t mk_history_redo_steps(const MkHistory *history) {
    return history->step_ends.count - history->current;
}
