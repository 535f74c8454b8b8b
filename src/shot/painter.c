#include "shot/painter.h"

#include "image/shapes.h"

bool mk_painter_start(MkPainter *painter, MkDiag *diag) {
    if (!painter->context)
        painter->context = mk_context_open(painter->choice, diag);
    if (painter->context && !painter->renderer)
        painter->renderer = mk_renderer_create(&painter->context->gl, diag);
    return painter->renderer != NULL;
}

void mk_painter_free(MkPainter *painter) {
    mk_renderer_free(painter->renderer);
    mk_context_close(painter->context);
    mk_buffer_free(&painter->samples);
    *painter = (MkPainter){.choice = painter->choice};
}

/* Only these pixels need to be read back and filtered. */
static MkRect figure_bounds(const MkFrame *frame) {
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    MkRect bounds = {0};
    for (size_t i = 0; i < frame->list->count; i++)
        bounds =
            mk_rect_union(bounds, mk_viewpoint_place(&viewpoint, &frame->list->items[i]).bounds);
    return bounds;
}

static int tile_side(const MkPainter *painter, const MkFrame *frame) {
    return mk_renderer_limit(painter->renderer) / frame->style.aa;
}

/* The tile that holds a pixel. */
static MkTile tile_at(const MkPainter *painter, const MkFrame *frame, int x, int y, MkRect wanted) {
    const int side = tile_side(painter, frame);
    const MkRect viewport = mk_rect_intersect((MkRect){x - x % side, y - y % side, side, side},
                                              mk_rect_of(frame->size));
    return (MkTile){viewport, mk_rect_intersect(viewport, wanted)};
}

/* The samples last until the next call. */
static const uint8_t *draw_tile(MkPainter *painter, const MkFrame *frame, MkTile tile,
                                MkDiag *diag) {
    const size_t aa = (size_t)frame->style.aa;
    mk_buffer_truncate(&painter->samples, 0);
    uint8_t *samples = mk_buffer_extend(
        &painter->samples, (size_t)tile.wanted.width * (size_t)tile.wanted.height * aa * aa * 4);
    const bool ok = mk_buffer_check(&painter->samples, diag) &&
                    mk_renderer_submit(painter->renderer, frame, tile, diag) &&
                    mk_renderer_read(painter->renderer, frame, tile, samples, diag);
    return ok ? samples : NULL;
}

static void draw_circle(const MkFrame *frame, MkImage *image) {
    /* White would vanish on the studio's background. */
    const MkColor color = frame->style.look == MK_LOOK_COURSE ? (MkColor){255, 255, 255, 255}
                                                              : (MkColor){96, 100, 110, 255};
    mk_draw_circle(image, (float)mk_trackball_radius(frame->size), color, frame->style.aa > 1);
}

bool mk_painter_paint(MkPainter *painter, const MkFrame *frame, MkImage *image, MkDiag *diag) {
    if (!mk_painter_start(painter, diag) ||
        !mk_image_reshape(image, frame->size, mk_style_pixel_format(&frame->style), diag))
        return false;
    mk_image_clear(image, frame->style.background);
    const MkRect figure = figure_bounds(frame);
    const int side = tile_side(painter, frame);
    for (int y = 0; y < frame->size.height; y += side) {
        for (int x = 0; x < frame->size.width; x += side) {
            const MkTile tile = tile_at(painter, frame, x, y, figure);
            if (mk_rect_is_empty(tile.wanted))
                continue;
            const uint8_t *samples = draw_tile(painter, frame, tile, diag);
            if (!samples)
                return false;
            mk_image_resolve(image, tile.wanted, samples, frame->style.aa);
        }
    }
    if (frame->style.circle)
        draw_circle(frame, image);
    return true;
}
