#include "gl/renderer.h"

#include "gl/item_queue.h"
#include "gl/target.h"

#include <stdlib.h>

/* Bounds the memory of a huge picture, whatever GL would allow. */
enum { LARGEST_VIEWPORT = 4096 };

struct MkRenderer {
    const MkGl *gl;
    int limit;
    MkTarget targets[MK_PASS_COUNT]; /* apart, so that picks and pictures need not resize one */
    MkItemQueue queue;
};

MkRenderer *mk_renderer_create(const MkGl *gl, MkDiag *diag) {
    MkRenderer *renderer = mk_alloc(1, sizeof *renderer, diag);
    if (!renderer)
        return NULL;
    renderer->gl = renderer->queue.batches.gl = gl;
    const int limit = mk_target_limit(gl);
    renderer->limit = limit < LARGEST_VIEWPORT ? limit : LARGEST_VIEWPORT;
    return renderer;
}

void mk_renderer_free(MkRenderer *renderer) {
    if (!renderer)
        return;
    for (size_t i = 0; i < MK_COUNT(renderer->targets); i++)
        mk_target_free(&renderer->targets[i], renderer->gl);
    mk_item_queue_free(&renderer->queue);
    free(renderer);
}

int mk_renderer_limit(const MkRenderer *renderer) {
    return renderer->limit;
}

bool mk_renderer_has_blended(const MkRenderer *renderer) {
    return renderer->queue.has_blended;
}

/* Stretches clip space so that the viewport's share of the picture fills it. */
static mat4s crop(MkSize size, MkRect viewport) {
    mat4s matrix = mk_scaling(mk_vec3((float)size.width / (float)viewport.width,
                                      (float)size.height / (float)viewport.height, 1));
    matrix.raw[3][0] =
        (float)(size.width - 2 * viewport.x - viewport.width) / (float)viewport.width;
    matrix.raw[3][1] =
        (float)(2 * viewport.y + viewport.height - size.height) / (float)viewport.height;
    return matrix;
}

/* The wanted samples, counted from the bottom left as GL does. */
static MkRect sample_area(MkTile tile, int aa) {
    const int below = tile.viewport.y + tile.viewport.height - tile.wanted.y - tile.wanted.height;
    return (MkRect){(tile.wanted.x - tile.viewport.x) * aa, below * aa, tile.wanted.width * aa,
                    tile.wanted.height * aa};
}

static void prepare(const MkGl *gl, const MkStyle *style, MkSize samples, MkRect area) {
    const MkColor background = style->background;
    gl->Viewport(0, 0, samples.width, samples.height);
    gl->Scissor(area.x, area.y, area.width, area.height);
    gl->Disable(GL_DITHER);
    gl->DepthMask(GL_TRUE);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    /* Software drivers clear a whole buffer far faster than a part, unless the part is tiny. */
    mk_gl_set(gl, GL_SCISSOR_TEST, area.width * area.height < samples.width * samples.height / 64);
    gl->ClearColor((float)background.r / 255, (float)background.g / 255, (float)background.b / 255,
                   (float)background.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    mk_gl_set(gl, GL_DEPTH_TEST, !style->no_zbuffer);
    if (style->wireframe) {
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl->LineWidth((float)style->aa);
    }
}

static bool fail_in_driver(GLenum error, MkDiag *diag) {
    if (error == GL_OUT_OF_MEMORY)
        return mk_fail_memory(diag);
    return mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                           "the driver failed to draw (GL error 0x%X)" MK_CURE
                           "try a smaller --size or --aa, or another --backend",
                           error);
}

bool mk_renderer_submit(MkRenderer *renderer, const MkFrame *frame, MkTile tile, MkDiag *diag) {
    const MkStyle *style = &frame->style;
    const MkSize samples = {tile.viewport.width * style->aa, tile.viewport.height * style->aa};
    if (!mk_target_bind(&renderer->targets[style->pass], renderer->gl, samples,
                        style->pass == MK_PASS_DEPTH ? GL_R32F : GL_RGBA8))
        return fail_in_driver(renderer->gl->GetError(), diag);
    prepare(renderer->gl, style, samples, sample_area(tile, style->aa));

    const MkViewpoint viewpoint = mk_viewpoint(frame);
    return mk_item_queue_draw(&renderer->queue, &viewpoint,
                              glms_mat4_mul(crop(frame->size, tile.viewport), viewpoint.projection),
                              tile.wanted, diag);
}

bool mk_renderer_read(MkRenderer *renderer, const MkFrame *frame, MkTile tile, uint8_t *samples,
                      MkDiag *diag) {
    const MkRect area = sample_area(tile, frame->style.aa);
    const bool depth = frame->style.pass == MK_PASS_DEPTH;
    renderer->gl->ReadPixels(area.x, area.y, area.width, area.height, depth ? GL_RED : GL_RGBA,
                             depth ? GL_FLOAT : GL_UNSIGNED_BYTE, samples);
    const GLenum error = renderer->gl->GetError();
    return error == GL_NO_ERROR || fail_in_driver(error, diag);
}
