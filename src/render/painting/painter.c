#include "render/painting/painter.h"

#include "base/process.h"
#include "base/threads.h"
#include "image/normals.h"
#include "image/shapes.h"
#include "render/painting/backends.h"
#include "render/painting/environment.h"
#include "render/painting/level_view.h"
#include "render/painting/outline.h"
#include "render/painting/tiles.h"

bool mk_painter_start(MkPainter *painter, MkDiag *diag) {
    mk_wait_for_background();
    if (!painter->renderer && mk_environment_check(painter->choice, diag)) {
        mk_heap_prefer_huge_pages();
        painter->renderer = mk_renderer_open(painter->choice, diag);
    }
    return painter->renderer != NULL;
}

void mk_painter_free(MkPainter *painter) {
    if (painter->renderer)
        painter->renderer->ops->close(painter->renderer);
    if (painter->cpu)
        painter->cpu->ops->close(painter->cpu);
    mk_array_free(&painter->items);
    mk_lens_table_free(&painter->lens_table);
    mk_shadow_maker_free(&painter->shadow_maker);
    mk_image_free(&painter->backdrop.image);

    *painter = (MkPainter){.choice = painter->choice};
}

static void draw_circle(const MkFrame *frame, MkImage *image) {
    /* White would vanish on the studio's background. */
    const MkColor color = frame->style.look == MK_LOOK_COURSE ? (MkColor){255, 255, 255, 255}
                                                              : (MkColor){96, 100, 110, 255};
    mk_draw_circle(image, (float)mk_trackball_radius(frame->size), color, frame->style.aa > 1);
}

static bool start_cpu(MkPainter *painter, MkDiag *diag) {
    if (!painter->cpu)
        painter->cpu = mk_renderer_open((MkBackendChoice){MK_BACKEND_CPU, MK_NO_DEVICE}, diag);
    return painter->cpu != NULL;
}

/* Makes one list of the figure, its scenery, and what shows of a game level. `list` is the frame's.
 */
static bool gather_items(MkPainter *painter, const MkFrame *frame, MkDrawList *list, MkDiag *diag) {
    const MkDrawList *scenery = mk_scenery_of(list);
    const bool has_level = mk_find_level_item(list) != NULL;
    if (!scenery && !has_level)
        return true;
    painter->items.count = 0;
    if (!mk_array_append(&painter->items, list->items, list->count) ||
        (scenery && !mk_array_append(&painter->items, scenery->items, scenery->count)) ||
        !mk_array_reserve(&painter->items, 1))
        return mk_fail_memory(diag);
    *list = (MkDrawList){painter->items.items, painter->items.count, mk_lighting_with_scenery(list),
                         list->surroundings};
    if (has_level)
        list->count = mk_view_level(frame, list->items);
    return true;
}

/* Paints the backdrop's picture and the ground. */
static bool paint_behind(MkPainter *painter, MkFrame frame, const MkSampleSink *sink,
                         MkDiag *diag) {
    const MkRect area = sink->area;
    mk_image_clear(sink->image, frame.style.background);
    if (frame.list->surroundings->backdrop.picture) {
        if (!mk_backdrop_scale(&painter->backdrop, painter->cpu, &frame, diag))
            return false;
        for (int y = 0; y < area.height; y++)
            memcpy(mk_image_at(sink->image, 0, y),
                   mk_image_at(&painter->backdrop.image, area.x, area.y + y),
                   (size_t)area.width * mk_image_pixel_bytes(sink->image));
    }
    frame.product = MK_MAKE_GROUND;
    frame.style.aa = 1;
    return !mk_frame_sees_ground(&frame) || mk_draw_tiles(painter->cpu, &frame, area, sink, diag);
}

/* The back end draws only the figure and the scenery, over a picture of what is behind them. */
static bool paint_in_surroundings(MkPainter *painter, MkFrame frame, MkSampleSink sink,
                                  MkDiag *diag) {
    const MkSurroundings *around = frame.list->surroundings;
    if (!start_cpu(painter, diag) ||
        (around->has_shadows &&
         !mk_shadows_make(&painter->shadow_maker, painter->cpu, &frame, diag)))
        return false;
    frame.shadows = around->has_shadows ? &painter->shadow_maker.shadows : NULL;
    frame.is_cut_by_ground = mk_frame_is_cut_by_ground(&frame);
    if (!paint_behind(painter, frame, &sink, diag))
        return false;
    sink.is_overlay = around->ground.is_present || around->backdrop.picture;
    if (sink.is_overlay)
        frame.style.background = (MkColor){0};
    return mk_draw_tiles(painter->renderer, &frame,
                         mk_rect_intersect(sink.area, mk_frame_bounds(&frame)), &sink, diag) &&
           (frame.style.outline == 0 ||
            mk_draw_outline(painter->cpu, &frame, sink.area, sink.image, diag));
}

static bool paint_figure(MkPainter *painter, const MkFrame *frame, MkRect area, MkImage *image,
                         MkDiag *diag) {
    const MkSampleSink sink = {image, area, .aa = frame->style.aa};
    const MkRect drawn = mk_rect_intersect(area, mk_frame_bounds(frame));
    mk_image_clear_around(image,
                          (MkRect){drawn.x - area.x, drawn.y - area.y, drawn.width, drawn.height},
                          frame->style.background);
    return mk_draw_tiles(painter->renderer, frame, drawn, &sink, diag) &&
           (frame->style.outline == 0 ||
            (start_cpu(painter, diag) && mk_draw_outline(painter->cpu, frame, area, image, diag)));
}

/* The samples are drawn on nothing, so that only those of the figure count towards a pixel. */
static bool paint_smooth_normals(MkPainter *painter, MkFrame frame, MkRect area, MkImage *image,
                                 MkDiag *diag) {
    mk_image_clear(image, frame.style.background);
    frame.style.pass = MK_PASS_NORMAL;
    frame.style.background = (MkColor){0};
    MkImage means = {0};
    const bool ok =
        mk_image_reshape(&means, (MkSize){area.width, area.height}, MK_PIXELS_RGBA, diag) &&
        paint_figure(painter, &frame, area, &means, diag);
    if (ok)
        mk_normals_finish(&means, image);
    mk_image_free(&means);
    return ok;
}

bool mk_painter_paint_area(MkPainter *painter, const MkFrame *frame, MkRect area, MkImage *image,
                           MkDiag *diag) {
    const MkSize size = {area.width, area.height};
    MkDrawList list = *frame->list;
    MkFrame whole = *frame;
    whole.list = &list;
    if (!mk_painter_start(painter, diag) || !gather_items(painter, &whole, &list, diag) ||
        !mk_image_reshape(image, size, mk_style_pixel_format(&frame->style), diag))
        return false;
    if (list.surroundings && frame->style.pass == MK_PASS_COLOR)
        return paint_in_surroundings(painter, whole,
                                     (MkSampleSink){image, area, .aa = frame->style.aa}, diag);
    if (frame->style.pass == MK_PASS_SMOOTH_NORMAL)
        return paint_smooth_normals(painter, whole, area, image, diag);
    /* A frame alone does not know its joints, so for those passes it shows its parts. */
    whole.style.pass = frame->style.pass > MK_PASS_ALBEDO ? MK_PASS_ID : frame->style.pass;
    return paint_figure(painter, &whole, area, image, diag);
}

bool mk_painter_paint(MkPainter *painter, const MkFrame *frame, MkImage *image, MkDiag *diag) {
    if (!mk_painter_paint_area(painter, frame, mk_rect_of(frame->size), image, diag) ||
        !mk_lens_apply(frame->style.lens, &painter->lens_table,
                       mk_pass_has_colors(frame->style.pass), image, diag))
        return false;
    if (frame->style.circle)
        draw_circle(frame, image);
    return true;
}

bool mk_run_drawing_pool(const MkPool *pool, MkBackendChoice choice, MkDiag *diag) {
    /* The environment is checked first, or each worker would check it and warn for itself. */
    if (!mk_environment_check(choice, diag))
        return false;
    /* Each worker should use one core, and on small pictures llvmpipe's threads only add
     * overhead. */
    if (pool->task_count > 1)
        mk_backends_use_one_thread();
    return mk_pool_run(pool, diag);
}
