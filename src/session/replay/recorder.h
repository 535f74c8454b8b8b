/* Writes a session as a log, line by line as it happens, so that a crash loses nothing. */
#pragma once

#include "session/replay/replay.h"

/* Appends the header that makes a log start in the same state as this replay. */
void mk_replay_write_header(const MkReplay *replay, MkBuffer *out);

/* A zeroed recorder records nothing. */
typedef struct MkRecorder {
    const char *path;
    int file;
    double started;
    int checkpoints;
    /* Waits are merged before they are written. These are their total so far, in microseconds, and
     * the time stamp of the latest. */
    double unwritten_wait, wait_stamp;
} MkRecorder;

bool mk_recorder_open(MkRecorder *recorder, const char *path, const MkReplay *replay, MkDiag *diag);
bool mk_recorder_add(MkRecorder *recorder, const MkEvent *event, const MkRig *rig, MkDiag *diag);
bool mk_recorder_comment(MkRecorder *recorder, const char *text, MkDiag *diag);

/* Adds a snapshot, and expectations of the present state. */
bool mk_recorder_checkpoint(MkRecorder *recorder, const MkSession *session, MkDiag *diag);

/* Writes any wait that has not been written yet. */
bool mk_recorder_flush(MkRecorder *recorder, MkDiag *diag);
void mk_recorder_close(MkRecorder *recorder);
