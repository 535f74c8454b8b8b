/* A temporary file that is moved to its destination once it is complete. Where the system allows,
 * it has no name until then, so that a killed run leaves nothing behind. Each call leaves errno set
 * on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MkPendingFile {
    int file;   /* -1 once it is closed */
    char *name; /* the temporary path */
    bool named; /* whether the file exists on disk under that path */
} MkPendingFile;

/* `number` must differ among the pending files that this process has at one time. Call
 * mk_pending_file_discard afterwards, whatever the result. */
bool mk_pending_file_open(MkPendingFile *pending, const char *destination, size_t number);

/* Closes the file early, to save a file descriptor. It can still be published. */
bool mk_pending_file_close(MkPendingFile *pending);

/* Moves the file to its destination atomically. */
bool mk_pending_file_publish(MkPendingFile *pending, const char *destination);

/* Frees the pending file, and deletes it unless it was published. */
void mk_pending_file_discard(MkPendingFile *pending);
