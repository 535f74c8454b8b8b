#include "base/hash_index.h"

enum { FIRST_CAPACITY = 16 };

typedef struct MkHashSlot {
    uint64_t hash;
    size_t number; /* the position plus one, or 0 in an empty slot */
} Slot;

/* Returns the slot that holds the hash, or else the empty one in which it belongs. */
static Slot *slot_of(Slot *slots, size_t capacity, uint64_t hash) {
    size_t at = hash & (capacity - 1);
    while (slots[at].number != 0 && slots[at].hash != hash)
        at = (at + 1) & (capacity - 1);
    return &slots[at];
}

static bool grow(MkHashIndex *index) {
    const size_t capacity = index->capacity > 0 ? 2 * index->capacity : FIRST_CAPACITY;
    Slot *slots = calloc(capacity, sizeof *slots);
    if (!slots) {
        index->failed = true;
        return false;
    }
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].number != 0)
            *slot_of(slots, capacity, index->slots[i].hash) = index->slots[i];
    free(index->slots);
    index->slots = slots;
    index->capacity = capacity;
    return true;
}

bool mk_hash_index_find(const MkHashIndex *index, uint64_t hash, size_t *position) {
    const size_t number =
        index->count > 0 ? slot_of(index->slots, index->capacity, hash)->number : 0;
    if (number != 0)
        *position = number - 1;
    return number != 0;
}

bool mk_hash_index_add(MkHashIndex *index, uint64_t hash, size_t position) {
    if (2 * index->count >= index->capacity && !grow(index))
        return false;
    Slot *slot = slot_of(index->slots, index->capacity, hash);
    if (slot->number != 0)
        return false;
    *slot = (Slot){hash, position + 1};
    index->count++;
    return true;
}

void mk_hash_index_free(MkHashIndex *index) {
    free(index->slots);
    *index = (MkHashIndex){0};
}
