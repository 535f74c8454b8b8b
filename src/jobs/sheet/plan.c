#include "jobs/sheet/plan.h"

#include "base/hash.h"

#include <inttypes.h>
#include <string.h>

enum { TURNAROUND_VIEWS = 8 };

/* Returns the last `depth` components of the path. */
static const char *path_suffix(const char *path, size_t depth) {
    const char *start = path + strlen(path);
    while (start > path && (start[-1] != '/' || --depth > 0))
        start--;
    return start;
}

/* Returns the shortest suffix of a puppet's path, in whole components, that no other puppet's path
 * has. */
static const char *label_of(MkStrings puppets, size_t index) {
    const char *path = puppets.items[index];
    for (size_t depth = 1;; depth++) {
        const char *end = path_suffix(path, depth);
        bool shared = false;
        for (size_t other = 0; other < puppets.count && !shared; other++)
            shared = strcmp(puppets.items[other], path) != 0 &&
                     strcmp(path_suffix(puppets.items[other], depth), end) == 0;
        if (!shared || end == path)
            return end;
    }
}

/* The context of a diagnostic sink that forwards each record to `diag`, and keeps the first error
 * as the figure's error message. */
typedef struct ErrorCapture {
    MkFigure *figure;
    MkDiag *diag;
} ErrorCapture;

static void capture_and_forward(void *context, const MkRecord *record) {
    const ErrorCapture *capture = context;
    if (record->severity == MK_SEVERITY_ERROR && !mk_figure_is_broken(capture->figure))
        capture->figure->error_message =
            record->where.line > 0 ? mk_phrase("line %d: %s", record->where.line, record->cause)
                                   : mk_phrase("error: %s", record->cause);
    mk_diag_emit(capture->diag, record);
}

static bool check_rereadable(MkStrings sources, MkDiag *diag) {
    for (size_t i = 0; i < sources.count; i++)
        if (strcmp(sources.items[i], "-") == 0)
            return mk_fail(diag, "bad-usage", MK_NOWHERE,
                           "each puppet reads the poses, and stdin can be read only once" MK_CURE
                           "save them to a file");
    return true;
}

static void init_settings(MkPlan *plan, const MkPoseSources *sources, bool writes_frames) {
    *plan = (MkPlan){.shot = *sources->shot,
                     .sources = {&plan->shot, sources->times, sources->cells},
                     .passes = sources->shot->picture.passes | 1U << MK_PASS_COLOR,
                     .has_rows = sources->cells->views > 0};
    MkPictureSettings *picture = &plan->shot.picture;
    picture->size.value = sources->cells->size;
    picture->size.is_set = true;
    /* A folder always gets the colour pass, and the others are drawn from the same composition. */
    if (writes_frames)
        picture->passes = 1U << MK_PASS_COLOR;
    plan->style = mk_picture_style(picture, MK_STUDIO_DEFAULTS.look);
}

bool mk_plan_load(MkPlan *plan, MkStrings puppets, const MkPoseSources *sources, bool writes_frames,
                  MkDiag *diag) {
    const bool is_gallery = puppets.count > 1;
    MkShotDefaults defaults = MK_STUDIO_DEFAULTS;
    defaults.ignores_background = is_gallery;
    init_settings(plan, sources, writes_frames);
    plan->figures = mk_alloc(puppets.count, sizeof *plan->figures, diag);
    if (!plan->figures || (is_gallery && !(check_rereadable(sources->cells->poses, diag) &&
                                           check_rereadable(sources->shot->pose.clips, diag))))
        return false;
    while (plan->figure_count < puppets.count) {
        const size_t index = plan->figure_count++;
        MkFigure *figure = &plan->figures[index];
        figure->label = label_of(puppets, index);
        figure->views = sources->cells->views > 0                   ? (size_t)sources->cells->views
                        : is_gallery || mk_has_pose_source(sources) ? 1
                                                                    : TURNAROUND_VIEWS;
        MkDiag figure_diag = {.sink = capture_and_forward,
                              .context = &(ErrorCapture){figure, diag},
                              .inputs = diag->inputs,
                              .strict = diag->strict};
        if (!mk_figure_load(figure, puppets.items[index], &plan->sources, defaults, &plan->store,
                            &figure_diag) &&
            (!is_gallery || figure_diag.status != MK_STATUS_BAD_INPUT))
            return false;
        plan->cell_count += mk_figure_cells(figure);
        plan->has_rows |= is_gallery && mk_figure_cells(figure) > 1;
    }
    if (!is_gallery)
        plan->style = plan->figures->shot.style;
    return plan->cell_count <= MK_MAX_CELLS ||
           mk_fail(diag, "too-many-cells", MK_NOWHERE,
                   "%zu cells are more than the %d that a run may have" MK_CURE
                   "make several runs, with other seeds",
                   plan->cell_count, MK_MAX_CELLS);
}

bool mk_plan_fit_cameras(MkPlan *plan, MkDiag *diag) {
    const MkCellSettings *cells = plan->sources.cells;
    const MkStyle *style = &plan->style;
    const MkPhrase settings = mk_phrase(
        "%s %dx%d %u %d %d %d %d %d %d %g %d %d %d %d %d %d %d %d", MK_VERSION, cells->size.width,
        cells->size.height, plan->passes, style->look, style->background.r, style->background.g,
        style->background.b, style->background.a, style->aa, style->light, style->spheres,
        style->cull, style->no_specular, style->no_zbuffer, style->wireframe,
        style->circle + 2 * style->finest, plan->has_rows, cells->random_camera ? cells->seed : -1);
    uint64_t hash = mk_hash_bytes(0, settings.text, strlen(settings.text));
    for (MkFigure *figure = plan->figures; figure < plan->figures + plan->figure_count; figure++) {
        if (!mk_figure_is_broken(figure) && !mk_figure_fit_cameras(figure, diag))
            return false;
        hash = mk_hash_bytes(hash ^ figure->hash, figure->label, strlen(figure->label));
    }
    plan->fingerprint = mk_phrase("%016" PRIx64, hash);
    return true;
}

static size_t runs_in(const MkFigure *figure) {
    return mk_figure_is_broken(figure) ? 1 : figure->views;
}

void mk_plan_list_runs(const MkPlan *plan, MkCountArray *runs) {
    if (!plan->has_rows)
        mk_array_push(runs, plan->cell_count);
    for (const MkFigure *figure = plan->figures;
         plan->has_rows && figure < plan->figures + plan->figure_count; figure++)
        for (size_t run = 0; run < runs_in(figure); run++)
            mk_array_push(runs, mk_figure_cells(figure) / runs_in(figure));
}

bool mk_plan_compose_cell(const MkPlan *plan, size_t index, MkCell *cell, MkDiag *diag) {
    MkFigure *figure = plan->figures;
    size_t local = index;
    size_t run = 0;
    for (; local >= mk_figure_cells(figure); figure++) {
        local -= mk_figure_cells(figure);
        run += runs_in(figure);
    }
    *cell = (MkCell){.index = index,
                     .figure = figure,
                     .frame = {.style = plan->style, .size = plan->sources.cells->size}};
    const bool is_broken = mk_figure_is_broken(figure);
    cell->pose = is_broken ? 0 : local % figure->poses.count;
    cell->view = is_broken ? 0 : local / figure->poses.count;
    cell->run = plan->has_rows ? run + cell->view : 0;
    if (is_broken)
        return true;
    if (!mk_figure_select_pose(figure, cell->pose, &cell->tag, diag))
        return false;
    MkShotView view = mk_shot_view(&figure->shot, &figure->pose);
    view.camera = mk_figure_camera(figure, local);
    view.keeps_unseen = true; /* the manifest has keypoints for every actor */
    cell->frame = mk_shot_compose(&figure->shot, &view);
    return true;
}

void mk_plan_free(MkPlan *plan) {
    for (size_t i = 0; i < plan->figure_count; i++)
        mk_figure_free(&plan->figures[i]);
    free(plan->figures);
    mk_pose_store_free(&plan->store);
}
