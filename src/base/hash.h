/* A quick hash that tells contents apart. It is no defence against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Scrambles all 64 bits, one to one. */
uint64_t mk_hash_mix(uint64_t value);

/* Continues `hash`, which may start as 0. */
uint64_t mk_hash_bytes(uint64_t hash, const void *bytes, size_t size);
