#include "base/process.h"

#include "base/limits.h"
#include "base/memory.h"

#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

void mk_heap_tune(void) {
#ifdef __GLIBC__
    /* Mesa allocates and frees large blocks for each draw, and glibc would hand each one back to
     * the kernel, which costs 40% of the time of a frame. */
    mallopt(M_TRIM_THRESHOLD, 256 * (int)MK_MIB);
    mallopt(M_MMAP_THRESHOLD, 32 * (int)MK_MIB);
    /* Threads then share the heap that has huge pages. They seldom allocate. */
    mallopt(M_ARENA_MAX, 1);
#endif
}

/* This is how much of the heap asks for huge pages, and where the first of them starts. */
enum { HUGE_PAGE_BYTES = 2 << 20, HUGE_HEAP_BYTES = 30 << 20 };
static char *first_huge_page;

/* Page faults take two fifths of the time of rendering one picture. This block is never touched,
 * and releasing it returns it to the top of the heap, where the madvise hint stays in effect for
 * later allocations. The first call keeps the part that lies before the first huge page. */
void mk_heap_prefer_huge_pages(void) {
    static char *padding;
    char *block = mk_alloc_huge_pages(HUGE_HEAP_BYTES);
    if (!block || padding) {
        free(block);
        return;
    }
    /* The heap writes its records just after a block, and so would touch the first huge page. */
    const size_t room = 4096;
    const size_t size = HUGE_PAGE_BYTES - ((uintptr_t)block + room) % HUGE_PAGE_BYTES;
    padding = realloc(block, size);
    first_huge_page = padding ? padding + size + room : NULL;
}

/* This changes no byte, so other threads may be using the pages. Each call of madvise keeps them
 * from mapping memory, and is therefore short. */
void mk_heap_prefault(size_t size) {
    /* Larger blocks may be mapped apart from the heap, and the pages would then go to waste. */
    if (size > HUGE_HEAP_BYTES - HUGE_PAGE_BYTES)
        return;
    for (size_t at = 0; first_huge_page && at < size; at += HUGE_PAGE_BYTES)
        madvise(first_huge_page + at, HUGE_PAGE_BYTES, MADV_POPULATE_WRITE);
}

void mk_catch_crashes(void (*handler)(int)) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
    for (size_t i = 0; i < MK_COUNT(crashes); i++) {
        struct sigaction current;
        if (sigaction(crashes[i], NULL, &current) == 0 && !(current.sa_flags & SA_SIGINFO))
            sigaction(crashes[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

void mk_stop_catching_crashes(void) {
    mk_catch_crashes(SIG_DFL);
}

/* Mesa maps some 250 MiB, and more for each thread. */
bool mk_process_is_short_of_address_space(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < 2048 * MK_MIB;
}
