/* Picks, drags, undoes and redoes every joint, through the same events that a log would hold. */
#pragma once

#include "session/replay/replay.h"

typedef enum MkJointResult {
    MK_JOINT_HIDDEN,     /* its parts showed from no side */
    MK_JOINT_UNPICKABLE, /* no part toggles it */
    MK_JOINT_LOCKED,     /* there is nothing to turn */
    MK_JOINT_EXERCISED,
} MkJointResult;

/* Zero holds nothing, and may be freed. */
typedef struct MkExercise {
    MkJointResult *reach; /* for each joint */
    MkBuffer log;         /* what was done, as a log that does it again */
} MkExercise;

/* The replay must have started. Reports each free joint that it cannot reach as a failed check. */
bool mk_exercise_run(MkExercise *exercise, MkReplay *replay, MkDiag *diag);
void mk_exercise_free(MkExercise *exercise);

void mk_exercise_write_text(const MkExercise *exercise, const MkRig *rig, MkBuffer *out);
void mk_exercise_write_json(const MkExercise *exercise, const MkRig *rig, MkBuffer *out);
