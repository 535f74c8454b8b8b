/* A temporary file that is moved to its destination once it is complete. Where the file system
 * allows, it has no name until then, so that a killed run leaves nothing behind. Each call leaves
 * errno set on failure. */
#pragma once

#include "base/drafts.h"

#include <stdbool.h>

/* A zeroed one is not open, and is safe to discard. */
typedef struct MkPendingFile {
    bool is_open;
    int file;       /* open for reading and writing */
    MkDraft *draft; /* its temporary name, or NULL while it has none */
} MkPendingFile;

/* Creates the file in the destination's folder. */
bool mk_pending_file_open(MkPendingFile *pending, const char *destination);

/* Returns whether everything that was written has been accepted. A network file system may report
 * a full disk only now. */
bool mk_pending_file_flush(const MkPendingFile *pending);

/* Moves a flushed file to its destination atomically. */
bool mk_pending_file_publish(MkPendingFile *pending, const char *destination);

/* Closes the file, and deletes it unless it was published. */
void mk_pending_file_discard(MkPendingFile *pending);
