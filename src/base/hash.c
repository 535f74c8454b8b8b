#include "base/hash.h"

#include <string.h>

/* The constants are those of SplitMix64. */
uint64_t mk_hash_mix(uint64_t value) {
    value += 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

uint64_t mk_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    uint64_t word;
    size_t at = 0;
    for (; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = mk_hash_mix(hash ^ word);
    }
    if (at < size) {
        word = 0;
        memcpy(&word, (const char *)bytes + at, size - at);
        hash = mk_hash_mix(hash ^ word);
    }
    return mk_hash_mix(hash ^ size);
}
