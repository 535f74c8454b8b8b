/* A fitted camera is restored from the golden image's provenance, so that a change to one part of
 * the puppet does not move the whole picture. This module does that, and finds what the kept camera
 * misses that a freshly fitted one would show. */
#pragma once

#include "session/replay/replay.h"

#include <jansson.h>

typedef struct MkKeptCamera {
    MkCameraRequest request; /* what the case asks for */
    MkReplayKind kind;
    MkCameraPlan fresh; /* what that request gives for today's puppet */
    bool is_fitted;     /* the fresh camera depends on the puppet's shape */
    bool is_outdated;   /* a kept camera is in use, and differs from the fresh one */
} MkKeptCamera;

/* Starts an open replay, with the camera from `provenance` unless that is NULL. */
bool mk_kept_camera_start(MkKeptCamera *kept, MkReplay *replay, MkReplayKind kind,
                          const json_t *provenance, MkDiag *diag);

/* Starts the replay again, with the fresh camera. */
bool mk_kept_camera_refit(MkKeptCamera *kept, MkReplay *replay, MkDiag *diag);

typedef struct MkCameraFault {
    MkPhrase description; /* continues "the camera"; empty if there is no fault */
    bool hides_changes;   /* a matching picture does not show that the puppet is as it was */
} MkCameraFault;

/* Judges the kept camera for the replay's current picture. */
bool mk_kept_camera_judge(const MkKeptCamera *kept, MkReplay *replay, MkCameraFault *fault,
                          MkDiag *diag);
