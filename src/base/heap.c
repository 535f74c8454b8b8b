#include "base/heap.h"

#include "base/limits.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void mk_heap_tune(void) {
#ifdef __GLIBC__
    /* Mesa allocates and frees large blocks for each draw, and glibc would hand each one back to
     * the kernel, which costs 40% of the time of a frame. */
    mallopt(M_TRIM_THRESHOLD, 256 * (int)MK_MIB);
    mallopt(M_MMAP_THRESHOLD, 32 * (int)MK_MIB);
#endif
}

/* Page faults are two fifths of the time of one picture. The block is never touched, and goes back
 * to the top of the heap, where the advice outlives it. */
void mk_heap_prefer_huge_pages(void) {
    const size_t size = 30 * MK_MIB;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *block = malloc(size);
    if (block)
        madvise(block + page - (uintptr_t)block % page, size - page, MADV_HUGEPAGE);
    free(block);
}
