#include "render/cpu/renderer.h"

#include "base/instruction_set.h"
#include "base/pool.h"
#include "base/threads.h"
#include "render/cpu/band.h"

#include <stdatomic.h>

/* A viewport's coordinates must lie well within the guard band. */
enum { MAX_VIEWPORT_SIDE = 4096 };

/* A band of this many samples fits a core's cache. */
enum { BAND_SAMPLES = 1 << 16 };

/* Each band places every item again, and sorts the triangles of those that touch it. These are
 * those costs, as numbers of samples that take as long to draw. */
enum { SAMPLES_PER_ITEM = 64, SAMPLES_PER_TRIANGLE = 1 };

/* Starting a thread is worth it for about this many samples. */
enum { SAMPLES_PER_THREAD = 1 << 17 };

/* The bands of one tile, which threads take in turn. */
typedef struct Job {
    MkBandDrawer *draw_band;
    MkBand *bands;
    MkViewpoint viewpoint;
    MkTile tile;
    const MkSampleSink *sink;
    int band_height; /* in pixels */
    atomic_int next_row;
    atomic_bool has_failed;
} Job;

typedef struct CpuRenderer {
    MkRenderer base;
    MkBandDrawer *draw_band;
    MkMipmaps mipmaps;
    size_t worker_count;
    MkBand bands[MK_MAX_THREADS]; /* the memory of each worker */
} CpuRenderer;

static bool uses_one_thread;

void mk_cpu_use_one_thread(void) {
    uses_one_thread = true;
}

static void draw_bands(void *context, size_t worker) {
    Job *job = context;
    const MkRect all = job->tile.wanted;
    for (int row; (row = atomic_fetch_add(&job->next_row, job->band_height)) < all.height &&
                  !job->has_failed;) {
        const MkRect band =
            mk_rect_intersect(all, (MkRect){all.x, all.y + row, all.width, job->band_height});
        if (!job->draw_band(&job->bands[worker], &job->viewpoint,
                            (MkTile){job->tile.viewport, band}, job->sink))
            job->has_failed = true;
    }
}

/* Estimates the work that each band repeats, in samples. */
static size_t cost_of_geometry(const MkFrame *frame) {
    const MkDrawList *list = frame->list;
    size_t largest = 0;
    for (size_t i = 0; i < list->count; i++)
        largest =
            list->items[i].mesh->index_count > largest ? list->items[i].mesh->index_count : largest;
    return list->count * SAMPLES_PER_ITEM + largest / 3 * SAMPLES_PER_TRIANGLE;
}

static size_t divided_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}

static bool draw(MkRenderer *renderer, const MkFrame *frame, MkTile tile, const MkSampleSink *sink,
                 MkDiag *diag) {
    CpuRenderer *self = (CpuRenderer *)renderer;
    const MkRect area = mk_tile_samples(tile, frame->style.aa);
    const size_t samples = (size_t)area.width * (size_t)area.height;
    const size_t repeated = cost_of_geometry(frame);
    const size_t wanted_threads = divided_up(samples, SAMPLES_PER_THREAD);
    const size_t threads =
        wanted_threads < self->worker_count ? wanted_threads : self->worker_count;
    const size_t bands = threads * divided_up(samples, threads * (BAND_SAMPLES + 4 * repeated));
    Job job = {self->draw_band,
               self->bands,
               mk_viewpoint(frame),
               tile,
               sink,
               .band_height = (int)divided_up((size_t)tile.wanted.height, bands)};
    mk_mipmaps_trim(&self->mipmaps);

    mk_run_in_threads(draw_bands, &job, threads);
    return !job.has_failed || mk_fail_memory(diag);
}

static void close_renderer(MkRenderer *renderer) {
    CpuRenderer *self = (CpuRenderer *)renderer;
    for (size_t i = 0; i < self->worker_count; i++) {
        MkBand *band = &self->bands[i];
        mk_draw_order_free(&band->order);
        mk_array_free(&band->samples);
        mk_array_free(&band->vertices);
        mk_array_free(&band->transformed);
        mk_array_free(&band->calls);
    }
    mk_mipmaps_free(&self->mipmaps);
    free(self);
}

MkRenderer *mk_cpu_renderer_open(MkBackendChoice attempt, MkPhrase *problem) {
    static const MkRendererOps ops = {draw, close_renderer};
    (void)attempt;
    if (!mk_instruction_set_check(problem))
        return NULL;
    CpuRenderer *self = calloc(1, sizeof *self);
    *problem = mk_phrase("out of memory");
    if (!self)
        return NULL;
    /* The description leaves out the instruction set, because that never changes a pixel. */
    self->base = (MkRenderer){
        &ops,
        {mk_phrase("Manikin's rasteriser, with %s", mk_instruction_set_name(mk_instruction_set())),
         mk_phrase("%s", MK_VERSION), mk_phrase("Manikin's CPU back end"), MAX_VIEWPORT_SIDE}};
    self->draw_band = mk_kernel(mk_draw_band);
    self->mipmaps = (MkMipmaps){.lock = PTHREAD_MUTEX_INITIALIZER};
    const size_t cores = uses_one_thread ? 1 : mk_usable_cores();
    self->worker_count = cores < MK_MAX_THREADS ? cores : MK_MAX_THREADS;
    for (size_t i = 0; i < self->worker_count; i++)
        self->bands[i].mipmaps = &self->mipmaps;
    return &self->base;
}
