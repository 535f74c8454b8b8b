/* A file on its way to a destination. Where the system allows, it has no name until it is whole, so
 * that a kill leaves nothing behind. Each call leaves errno set on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MkPendingFile {
    int file;   /* -1 once it is closed */
    char *name; /* its temporary one */
    bool named; /* whether that is on disk */
} MkPendingFile;

/* `number` tells it apart from this process's other drafts. Discard it whatever the result. */
bool mk_pending_file_open(MkPendingFile *pending, const char *destination, size_t number);

/* Closes it, to spare a file descriptor. */
bool mk_pending_file_close(MkPendingFile *pending);

bool mk_pending_file_publish(MkPendingFile *pending, const char *destination);

/* Removes whatever is left of it, published or not. */
void mk_pending_file_discard(MkPendingFile *pending);
