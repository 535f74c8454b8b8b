/* A draft is the hidden name that a file has until it is moved to its destination. This module
 * sees to it that drafts do not outlast their run, however the run ends. */
#pragma once

typedef struct MkDraft MkDraft;

/* Reserves a new name in the folder, without creating a file. Returns NULL if memory runs out. */
MkDraft *mk_draft_reserve(const char *folder);
const char *mk_draft_path(const MkDraft *draft);

/* Marks an open file as belonging to a live run, for as long as it stays open. */
void mk_draft_lock(int file);

/* Gives the name up, and leaves any file of that name alone. `draft` may be NULL. */
void mk_draft_release(MkDraft *draft);

/* Deletes the drafts of this process. A signal handler may call it. */
void mk_drafts_remove_own(void);

/* Makes the signals that ask a program to stop delete its drafts first. Call it once, early. */
void mk_drafts_remove_on_signals(void);

/* Deletes the drafts that killed runs on this machine have left in the folder. Call it for each
 * file that is written there; most calls do nothing. */
void mk_drafts_remove_abandoned(const char *folder);
