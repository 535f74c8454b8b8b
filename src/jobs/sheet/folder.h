/* Prepares a folder of frames for a run, and holds it while the run draws.
 *
 * Before the marker names a plan, every frame of another plan that has one of this plan's names is
 * removed. So a frame is current if it exists and is whole, whatever its time, and a folder can be
 * copied at any moment. */
#pragma once

#include "base/folder_lock.h"
#include "jobs/sheet/marker.h"
#include "jobs/sheet/plan.h"

/* A zeroed folder is not held, and may be released. */
typedef struct MkFolder {
    const char *path;
    const MkPlan *plan;
    MkFolderLock lock; /* keeps films out, as the marker does other sheets */
    MkMarker marker;
} MkFolder;

/* Fails if a run of another plan is using the folder, or under --resume if it has another plan's
 * frames. Runs of the same plan, such as its shards, share it. Release the folder whether or not
 * this succeeds. */
bool mk_folder_claim(MkFolder *folder, const MkFolderSettings *settings, const MkPlan *plan,
                     MkDiag *diag);

/* Call this once the frames are drawn. It fails if a run that no lock could keep out has taken the
 * folder, and gives a note about any frames in it that are not this plan's. */
bool mk_folder_check(const MkFolder *folder, MkDiag *diag);

void mk_folder_release(MkFolder *folder);
