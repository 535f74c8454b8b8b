/* Manages a folder of frames. A hidden marker file in it holds the fingerprint of the plan that
 * they were made from. */
#pragma once

#include "jobs/sheet/plan.h"

#include <time.h>

typedef struct MkFolder {
    const char *path;
    /* Frames older than this were made from another plan. It is zero if the folder had none. */
    struct timespec valid_from;
} MkFolder;

/* Writes the plan's fingerprint to the marker file, unless it is there already. Under --resume,
 * refuses a folder that holds another plan's frames. */
bool mk_folder_prepare(MkFolder *folder, const MkFolderSettings *settings, const MkPlan *plan,
                       MkDiag *diag);

/* Reports, as a note, any frames and passes in the folder that this plan does not overwrite. */
void mk_folder_note_leftovers(const MkFolder *folder, const MkPlan *plan, MkDiag *diag);

/* Returns whether the file has already been written for this plan. */
bool mk_folder_has(const MkFolder *folder, const char *path);
