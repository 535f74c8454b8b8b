/* Files compiled into the program by tools/embed. */
#pragma once

#include <stddef.h>

typedef struct MkEmbedded {
    const char *name;   /* without folder or extension */
    const char *folder; /* the last folder of its path */
    const char *data;   /* followed by a NUL */
    size_t size;
} MkEmbedded;

/* Ends with an entry whose name is NULL. */
extern const MkEmbedded mk_embedded_files[];

/* In any letter case, and in any folder if that is NULL. Returns NULL if there is none. */
const MkEmbedded *mk_embedded_find(const char *folder, const char *name);
