/* A folder of frames. A hidden file in it says what they were made from. */
#pragma once

#include "jobs/sheet/plan.h"

#include <time.h>

typedef struct MkFolder {
    const char *path;
    struct timespec claimed; /* frames from before this are another run's; zero if none are */
} MkFolder;

/* Marks the folder as this plan's. Under --resume, refuses one that holds other frames. */
bool mk_folder_claim(MkFolder *folder, const MkFolderSettings *settings, const MkPlan *plan,
                     MkDiag *diag);

/* Tells of frames and passes that this plan does not replace. */
void mk_folder_note_leftovers(const MkFolder *folder, const MkPlan *plan, MkDiag *diag);

/* Whether this plan has written that file already. */
bool mk_folder_has(const MkFolder *folder, const char *path);
