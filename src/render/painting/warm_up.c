#include "render/painting/warm_up.h"

#include "base/child.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/threads.h"
#include "render/painting/backends.h"

static struct {
    MkBackendChoice choice;
    MkSize size;
} expected;

static void prepare(void *context, size_t index) {
    (void)context;
    (void)index;
    /* The picture and the PNG encoder's copy of it each take three bytes for a pixel. The rest is
     * for the samples, and for the puppet. */
    const size_t pixels = (size_t)expected.size.width * (size_t)expected.size.height;
    mk_backends_preload(expected.choice);
    mk_heap_prefault(6 * pixels + 2 * MK_MIB);
}

static void start(void) {
    mk_heap_prefer_huge_pages();
    if (!mk_process_is_short_of_address_space())
        mk_run_in_background(prepare, NULL);
}

void mk_warm_up(MkBackendChoice choice, MkSize size, bool awaits_script) {
    expected.choice = choice;
    expected.size = size;
    if (awaits_script)
        mk_child_call_after_next_fork(start);
    else
        start();
}
