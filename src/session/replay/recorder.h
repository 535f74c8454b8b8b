/* Writes a session as a log, line by line as it happens, so that a crash loses nothing. */
#pragma once

#include "session/replay/replay.h"

/* All that a log needs to start as this replay does. */
void mk_replay_write_header(const MkReplay *replay, MkBuffer *out);

/* Zero is one that records nothing. */
typedef struct MkRecorder {
    const char *path;
    int file;
    double started;
    int checkpoints;
    double waited, waited_until; /* microseconds that are not written yet, and their stamp */
} MkRecorder;

bool mk_recorder_open(MkRecorder *recorder, const char *path, const MkReplay *replay, MkDiag *diag);
bool mk_recorder_add(MkRecorder *recorder, const MkEvent *event, const MkRig *rig, MkDiag *diag);
bool mk_recorder_comment(MkRecorder *recorder, const char *text, MkDiag *diag);

/* Adds a snapshot, and expectations of the present state. */
bool mk_recorder_checkpoint(MkRecorder *recorder, const MkSession *session, MkDiag *diag);

/* Writes any waiting that was held back. */
bool mk_recorder_flush(MkRecorder *recorder, MkDiag *diag);
void mk_recorder_close(MkRecorder *recorder);
