/* A file on its way to a destination. Where the system allows, it has no name until it is whole, so
 * that a kill leaves nothing behind. Each call leaves errno set on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MkDraft {
    int file;   /* -1 once it is closed */
    char *name; /* its temporary one */
    bool named; /* whether that is on disk */
} MkDraft;

/* `number` tells it apart from this process's other drafts. Discard it whatever the result. */
bool mk_draft_open(MkDraft *draft, const char *destination, size_t number);

/* Closes it, to spare a file descriptor. */
bool mk_draft_set_aside(MkDraft *draft);

bool mk_draft_publish(MkDraft *draft, const char *destination);

/* Removes whatever is left of it, published or not. */
void mk_draft_discard(MkDraft *draft);
