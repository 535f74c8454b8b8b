/* The marker is a hidden file in a folder of frames. It names the plan that the frames belong to,
 * and it carries the locks that keep a run of another plan out.
 *
 * These are POSIX record locks, which work across machines and end with their process, however that
 * ends. They also end when the process closes the file under any descriptor, so nothing else may
 * open it. Where the file system has no locks, every attempt to lock succeeds. */
#pragma once

#include "base/path.h"
#include "jobs/sheet/identity.h"

#define MK_MARKER_NAME ".manikin-frames"

/* A zeroed marker is closed, and names no plan. */
typedef struct MkMarker {
    MkPath path;
    MK_OPTIONAL(int) file;
    MkIdentity identity; /* empty if the folder has no marker */
    /* Release 0.1.0 set this when it drew over another plan's frames, and told its own from them by
     * their times. */
    bool is_mixed;
} MkMarker;

/* Opens and reads the marker, creating it and the folder if need be. Other runs wait here until
 * this one calls mk_marker_share or mk_marker_close, so only one at a time prepares the folder. */
bool mk_marker_open(MkMarker *marker, const char *folder, MkDiag *diag);

/* Reads the marker, if there is one, and shares the folder. This changes nothing on disk. */
void mk_marker_open_to_read(MkMarker *marker, const char *folder);

/* Returns whether any other run shares the folder. */
bool mk_marker_is_shared(const MkMarker *marker);

bool mk_marker_write(MkMarker *marker, const MkIdentity *identity, MkDiag *diag);

/* Counts this run among those that use the folder, until the marker is closed. */
void mk_marker_share(const MkMarker *marker);

/* Reads the marker again, and returns whether it still names the plan that it did. */
bool mk_marker_is_unchanged(const MkMarker *marker);

void mk_marker_close(MkMarker *marker);
