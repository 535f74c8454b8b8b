/* A session that someone is watching: what they do is played and recorded. It knows no window
 * library. */
#pragma once

#include "pipeline/options/options.h"
#include "session/replay/playhead.h"
#include "session/replay/recorder.h"

typedef enum MkTool { MK_TOOL_SAVE_POSE, MK_TOOL_SAVE_PICTURE, MK_TOOL_CHECKPOINT } MkTool;

/* Zero holds nothing, and may be freed. It must not move once it is open. */
typedef struct MkViewer {
    MkPainter painter;
    MkReplay replay;
    MkRecorder recorder;
    const char *record_path; /* NULL if nothing is recorded */
    MkOutputSettings final;  /* what is written when the window closes */
    MkDiag *diag;
    bool has_failed;
    bool is_stale; /* the picture no longer shows the session */

    MkPlayhead playhead; /* in the log that --play shows */
    double began;        /* by the clock */
    double ticked;       /* when time last passed; 0 while it stands still */

    MkPhrase notice;  /* what a tool last did, or why it failed */
    MkBuffer problem; /* why the script did not reload */
} MkViewer;

/* Reads and checks everything, before there is a window. */
bool mk_viewer_open(MkViewer *viewer, const char *puppet, const MkOptions *options, MkDiag *diag);

/* Takes over the window's renderer, and starts to record. */
bool mk_viewer_start(MkViewer *viewer, MkRenderer *renderer);

/* Plays and records the user's input, unless a log is being shown. */
void mk_viewer_input(MkViewer *viewer, MkEvent event);
void mk_viewer_use(MkViewer *viewer, MkTool tool);
void mk_viewer_reload(MkViewer *viewer);

bool mk_viewer_is_showing_log(const MkViewer *viewer);

/* Plays what is due, or lets time pass. Returns whether there will be more without any input. */
bool mk_viewer_catch_up(MkViewer *viewer);

/* `size` is the window's, in the screen's own pixels. */
bool mk_viewer_paint(MkViewer *viewer, MkSize size, MkImage *image);

/* Call while the window's context is still current. */
void mk_viewer_free(MkViewer *viewer);
