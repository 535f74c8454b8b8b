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
}

bool mk_strings_add(MkStrings *list, const char *text, MkArena *arena, MkDiag *diag) {
    const char **items = mk_arena_alloc(arena, list->count + 1, sizeof *items, diag);
    if (!items)
        return false;
    for (size_t i = 0; i < list->count; i++)
        items[i] = list->items[i];
    items[list->count] = text;
    *list = (MkStrings){items, list->count + 1};
    return true;
}

void *mk_alloc_huge_pages(size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *block = malloc(size);
    if (block && size >= 2 * MK_MIB)
        madvise(block + page - (uintptr_t)block % page, size - page, MADV_HUGEPAGE);
    return block;
}
