#include "base/memory.h"

#include "base/limits.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct MkArenaBlock {
    struct MkArenaBlock *previous;
    alignas(max_align_t) unsigned char bytes[];
};

void *mk_alloc(size_t count, size_t size, MkDiag *diag) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        mk_fail_memory(diag);
    return memory;
}

void *mk_arena_alloc(MkArena *arena, size_t count, size_t size, MkDiag *diag) {
    const size_t bytes = count < SIZE_MAX / 2 / size ? count * size : SIZE_MAX / 4;
    struct MkArenaBlock *block = mk_alloc(1, sizeof *block + bytes, diag);
    if (!block)
        return NULL;
    block->previous = arena->last;
    arena->last = block;
    return block->bytes;
}

char *mk_arena_copy(MkArena *arena, const char *text, MkDiag *diag) {
    const size_t size = strlen(text) + 1;
    char *copy = mk_arena_alloc(arena, size, 1, diag);
    return copy ? memcpy(copy, text, size) : NULL;
}

void mk_arena_free(MkArena *arena) {
    while (arena->last) {
        struct MkArenaBlock *block = arena->last;
        arena->last = block->previous;
        free(block);
    }
    arena->last_strings = NULL;
}

/* The items of a list, with room for more. Shorter copies of the list share the block. */
typedef struct MkStringBlock {
    struct MkStringBlock *previous;
    size_t count, capacity;
    const char *items[];
} StringBlock;

/* Returns the list's block if its next place is free. Only the newest blocks are tried, because few
 * lists grow at the same time. */
static StringBlock *block_with_room(const MkArena *arena, MkStrings list) {
    enum { BLOCKS_TRIED = 16 };
    StringBlock *block = arena->last_strings;
    for (int i = 0; block && i < BLOCKS_TRIED; i++, block = block->previous)
        if (block->items == list.items)
            return block->count == list.count && block->count < block->capacity ? block : NULL;
    return NULL;
}

static StringBlock *copy_with_room(MkArena *arena, MkStrings list, MkDiag *diag) {
    const size_t capacity = 2 * list.count + 1;
    StringBlock *block =
        mk_arena_alloc(arena, 1, sizeof *block + capacity * sizeof *block->items, diag);
    if (!block)
        return NULL;
    *block = (StringBlock){arena->last_strings, list.count, capacity};
    for (size_t i = 0; i < list.count; i++)
        block->items[i] = list.items[i];
    arena->last_strings = block;
    return block;
}

bool mk_strings_add(MkStrings *list, const char *text, MkArena *arena, MkDiag *diag) {
    StringBlock *block = block_with_room(arena, *list);
    if (!block && !(block = copy_with_room(arena, *list, diag)))
        return false;
    block->items[block->count++] = text;
    *list = (MkStrings){block->items, block->count};
    return true;
}

void *mk_alloc_huge_pages(size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *block = malloc(size);
    if (block && size >= 2 * MK_MIB)
        madvise(block + page - (uintptr_t)block % page, size - page, MADV_HUGEPAGE);
    return block;
}
