#include "render/painting/warm_up.h"

#include "base/child.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/threads.h"
#include "render/painting/backends.h"

static struct {
    MkBackendChoice choice;
    size_t bytes;
} wanted;

static void work_in_background(void *context, size_t index) {
    (void)context;
    (void)index;
    mk_backends_preload(wanted.choice);
    mk_heap_prefault(wanted.bytes);
}

/* This thread would otherwise only wait for the script. It loads no driver, because that would slow
 * the forks for any further scripts, of which a stage may have hundreds. */
static void work_beside(pid_t script) {
    mk_move_off_this_core(script);
    mk_heap_prefer_huge_pages();
    mk_heap_prefault(wanted.bytes);
}

void mk_warm_up(MkBackendChoice choice, MkSize size, bool runs_script) {
    /* The picture and the PNG encoder's copy of it each take three bytes for a pixel. The rest is
     * for the encoder's tables, and for the puppet. */
    wanted.bytes = 6 * (size_t)size.width * (size_t)size.height + 2 * MK_MIB;
    wanted.choice = choice;
    if (runs_script) {
        mk_child_overlap_next(work_beside);
        return;
    }
    mk_heap_prefer_huge_pages();
    if (!mk_process_is_short_of_address_space())
        mk_run_in_background(work_in_background, NULL);
}
