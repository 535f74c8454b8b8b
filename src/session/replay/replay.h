/* Plays events on a puppet, drawing only for picks and for the pictures that are asked for. */
#pragma once

#include "pipeline/shot.h"
#include "render/painting/painter.h"
#include "session/log/log_file.h"
#include "session/replay/trace.h"

typedef struct MkReplay MkReplay;

/* Either call may be NULL. */
typedef struct MkReplayListener {
    bool (*snapshot)(void *context, MkReplay *replay, const char *name, MkDiag *diag);
    void (*trace)(void *context, const char *line);
    void *context;
} MkReplayListener;

/* Set the first two and zero the rest. It must not move once it has started. */
struct MkReplay {
    MkPainter *painter;
    MkReplayListener listener;

    /* These include what the log's header sets. */
    MkShotSettings settings;
    bool shows_hud;
    MkBuffer option_lines; /* the same, as the header of a new log would give them */

    MkArena arena;
    MkLog log;
    MkShot shot;
    MkSession session;
    MkTrace trace;
    MkTextPanel status;
};

/* Loads the shot and reads the events, once the settings and the log's header are in place. */
bool mk_replay_load(MkReplay *replay, const char *puppet, MkDiag *diag);

/* What gives a log's coordinates their meaning, and would otherwise follow the puppet's shape. */
typedef struct MkFixedFraming {
    MkCameraRequest camera;
    vec3s centre;
} MkFixedFraming;

/* Settles the camera, once and for all. `anchor` may be NULL. */
bool mk_replay_start(MkReplay *replay, float margin, const MkFixedFraming *anchor, MkDiag *diag);

/* A false expectation is reported, and is no reason to stop. */
bool mk_replay_play(MkReplay *replay, const MkEvent *event, MkDiag *diag);
bool mk_replay_play_log(MkReplay *replay, MkDiag *diag);

/* The present state at the size of a picture, which need not be the window's. */
MkSize mk_replay_picture_size(const MkReplay *replay);
MkFrame mk_replay_frame(MkReplay *replay);
bool mk_replay_paint(MkReplay *replay, MkImage *image, MkDiag *diag);

/* The same for a variant of its session. */
bool mk_replay_paint_session(MkReplay *replay, const MkSession *session, MkSize size,
                             MkImage *image, MkDiag *diag);

void mk_replay_free(MkReplay *replay);
