/* Finds an item of an array by a 64-bit hash, in constant time. Items with equal hashes count as
 * the same. */
#pragma once

#include "base/array.h"

/* A zeroed index is empty. Like an array, it sets `failed` when memory runs out, and
 * mk_array_check reports that. */
typedef struct MkHashIndex {
    struct MkHashSlot *slots;
    size_t count, capacity;
    bool failed;
} MkHashIndex;

bool mk_hash_index_find(const MkHashIndex *index, uint64_t hash, size_t *position);

/* Returns whether the hash was added. One that is already there keeps its first position. */
bool mk_hash_index_add(MkHashIndex *index, uint64_t hash, size_t position);

void mk_hash_index_free(MkHashIndex *index);
