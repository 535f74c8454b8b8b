/* Allocation that reports its own failure. */
#pragma once

#include "base/diag.h"

#include <stdlib.h>

#define MK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A value that may be left out. A zeroed one is not set. */
#define MK_OPTIONAL(Type)                                                                          \
    struct {                                                                                       \
        Type value;                                                                                \
        bool is_set;                                                                               \
    }
#define MK_VALUE_OR(optional, fallback) ((optional).is_set ? (optional).value : (fallback))

typedef MK_OPTIONAL(double) MkOptionalDouble;

/* Returns zeroed memory, even for a count of 0, or NULL on failure. Release it with free(). */
void *mk_alloc(size_t count, size_t size, MkDiag *diag);

/* Owns many small allocations that are freed together. A zeroed arena is empty. */
typedef struct MkArena {
    struct MkArenaBlock *last;
    struct MkStringBlock *last_strings; /* lets mk_strings_add find a list's spare room */
} MkArena;

void *mk_arena_alloc(MkArena *arena, size_t count, size_t size, MkDiag *diag);
char *mk_arena_copy(MkArena *arena, const char *text, MkDiag *diag);
void mk_arena_free(MkArena *arena);

/* A list whose strings never change or move, so that copies of it stay valid. */
typedef struct MkStrings {
    const char *const *items;
    size_t count;
} MkStrings;

/* Replaces `list` with one in the arena that also holds `text`. The text itself is not copied. */
bool mk_strings_add(MkStrings *list, const char *text, MkArena *arena, MkDiag *diag);

/* This is malloc, but it asks for a large block to be backed by huge pages, which spares most of
 * the page faults of first touching it. */
void *mk_alloc_huge_pages(size_t size);
