/* Keeps results that are slow to compute in the user's cache folder. If the cache is missing,
 * stale, damaged or unwritable, the program only runs slower. */
#pragma once

#include "base/buffer.h"
#include "base/path.h"

#include <stdint.h>

typedef struct MkCacheEntry {
    MkPath path;    /* empty if nothing is to be cached */
    uint64_t stamp; /* a hash that identifies the current version of the source */
} MkCacheEntry;

/* Returns the entry with this prefix and name. The stamp is not part of the file's name, so a new
 * version of the source replaces the old one's file. */
MkCacheEntry mk_cache_entry(const char *prefix, uint64_t name, uint64_t stamp);

/* Returns the entry for data derived from a file; a small file is not cached. Call this before
 * reading the file. `variant` names the kind of data and the version of its layout. */
MkCacheEntry mk_cache_entry_of_file(const char *source, const char *variant);

/* Fills an empty buffer, or returns false if there is no valid cached copy. The caller frees the
 * buffer whatever the result. */
bool mk_cache_load(const MkCacheEntry *entry, MkBuffer *content);

/* Appends a checksum to `content` and writes it to the cache, from which the least recently used
 * entries are deleted if it is then too large. A failure is ignored. */
void mk_cache_store(const MkCacheEntry *entry, MkBuffer *content);
