#include "render/painting/warm_up.h"

#include "base/child.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/threads.h"
#include "render/painting/backends.h"

static struct {
    MkPreloader *preload; /* or NULL */
    size_t bytes;
    bool awaits_script;
} wanted;

static void work_in_background(void *context, size_t index) {
    (void)context;
    (void)index;
    if (wanted.preload)
        wanted.preload();
    if (!wanted.awaits_script)
        mk_heap_prefault(wanted.bytes);
}

static void start_background(void) {
    mk_heap_prefer_huge_pages();
    if ((wanted.preload || !wanted.awaits_script) && !mk_process_is_short_of_address_space())
        mk_run_in_background(work_in_background, NULL);
}

/* This thread would otherwise only wait for the script. */
static void work_beside(pid_t script) {
    mk_move_off_this_core(script);
    start_background();
    mk_heap_prefault(wanted.bytes);
}

void mk_warm_up(MkBackendChoice choice, MkSize size, bool awaits_script) {
    /* The picture and the PNG encoder's copy of it each take three bytes for a pixel. The rest is
     * for the encoder's tables, and for the puppet. */
    wanted.bytes = 6 * (size_t)size.width * (size_t)size.height + 2 * MK_MIB;
    wanted.preload = mk_backends_preloader(choice);
    wanted.awaits_script = awaits_script;
    if (awaits_script)
        mk_child_overlap_next(work_beside);
    else
        start_background();
}
