/* What is slow to work out, kept in the user's cache folder. A cache that is missing, stale,
 * damaged or unwritable is only slower. */
#pragma once

#include "base/buffer.h"
#include "base/path.h"

#include <stdint.h>

typedef struct MkCacheEntry {
    MkPath path;    /* empty if there is to be none */
    uint64_t stamp; /* of the source as it was when this was made */
} MkCacheEntry;

/* One with another stamp takes the place of the last that had this prefix and name. */
MkCacheEntry mk_cache_entry(const char *prefix, uint64_t name, uint64_t stamp);

/* For a large file: call before reading it. `what` tells apart what is kept, and its layout. */
MkCacheEntry mk_cache_entry_of_file(const char *source, const char *what);

/* Fills an empty buffer, which is the caller's to free whatever the result. */
bool mk_cache_load(const MkCacheEntry *entry, MkBuffer *content);

/* Adds a trailer to the buffer. */
void mk_cache_store(const MkCacheEntry *entry, MkBuffer *content);
