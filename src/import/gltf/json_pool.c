#include "import/gltf/json_pool.h"

#include "base/limits.h"
#include "base/memory.h"

#include <jansson.h>
#include <stdalign.h>

typedef struct Block {
    struct Block *previous;
    size_t used, size;
    alignas(json_int_t) char bytes[];
} Block;

/* jansson's hooks take no context, so this has to be global. */
static Block *last_block;

/* Blocks grow, so that a small file takes little memory and a large one gets huge pages. */
static bool add_block(size_t least) {
    const size_t usual = !last_block ? MK_MIB : 8 * MK_MIB;
    const size_t size = least > usual ? least : usual;
    Block *block = mk_alloc_huge_pages(sizeof *block + size);
    if (!block)
        return false;
    *block = (Block){last_block, 0, size};
    last_block = block;
    return true;
}

static void *allocate(size_t size) {
    size += -size % alignof(json_int_t);
    if ((!last_block || size > last_block->size - last_block->used) && !add_block(size))
        return NULL;
    last_block->used += size;
    return last_block->bytes + last_block->used - size;
}

static void keep(void *memory) {
    (void)memory;
}

void mk_json_pool_open(void) {
    json_set_alloc_funcs(allocate, keep);
}

void mk_json_pool_close(void) {
    json_set_alloc_funcs(malloc, free);
    while (last_block) {
        Block *block = last_block;
        last_block = block->previous;
        free(block);
    }
}
