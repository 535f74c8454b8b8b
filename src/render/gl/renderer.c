#include "render/gl/renderer.h"

#include "render/gl/context.h"
#include "render/gl/draw_calls.h"
#include "render/gl/target.h"

#include <stdlib.h>
#include <string.h>

/* This limits the memory that a huge picture uses, even if GL would allow more. */
enum { MAX_VIEWPORT_SIDE = 4096 };

typedef struct GlRenderer {
    MkRenderer base;
    MkContext context;
    /* Each pass has its own target, so that switching between picks and pictures resizes none. */
    MkTarget targets[MK_PASS_COUNT];
    MkDrawOrder order;
    MkBatches batches;
    MkBuffer samples;
} GlRenderer;

/* Returns a matrix that stretches clip space so that the viewport's part of the picture fills
 * it. */
static mat4s crop_matrix(MkSize size, MkRect viewport) {
    mat4s matrix = mk_scaling(mk_vec3((float)size.width / (float)viewport.width,
                                      (float)size.height / (float)viewport.height, 1));
    matrix.raw[3][0] =
        (float)(size.width - 2 * viewport.x - viewport.width) / (float)viewport.width;
    matrix.raw[3][1] =
        (float)(2 * viewport.y + viewport.height - size.height) / (float)viewport.height;
    return matrix;
}

static void set_up_and_clear(const MkGl *gl, const MkStyle *style, MkSize samples, MkRect area) {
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

/* When newer versions of Mesa cannot allocate a framebuffer, they leave it incomplete and report no
 * error. Nothing else can cause that, because every driver must take our formats and sizes. */
static bool fail_in_driver(GLenum error, MkDiag *diag) {
    if (error == GL_OUT_OF_MEMORY || error == GL_NO_ERROR)
        return mk_fail_memory(diag);
    return mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                           "the driver failed to draw (GL error 0x%X)" MK_CURE
                           "try a smaller --size or --aa, or another --backend",
                           error);
}

static bool read_samples(const MkGl *gl, MkPass pass, MkRect area, uint8_t *samples, MkDiag *diag) {
    const bool depth = pass == MK_PASS_DEPTH;
    gl->ReadPixels(area.x, area.y, area.width, area.height, depth ? GL_RED : GL_RGBA,
                   depth ? GL_FLOAT : GL_UNSIGNED_BYTE, samples);
    const GLenum error = gl->GetError();
    return error == GL_NO_ERROR || fail_in_driver(error, diag);
}

static bool draw(MkRenderer *renderer, const MkFrame *frame, MkTile tile, const MkSampleSink *sink,
                 MkDiag *diag) {
    GlRenderer *self = (GlRenderer *)renderer;
    const MkGl *gl = &self->context.gl;
    const MkStyle *style = &frame->style;
    const MkSize size = {tile.viewport.width * style->aa, tile.viewport.height * style->aa};
    const MkRect area = mk_tile_samples(tile, style->aa);
    if (!mk_target_bind(&self->targets[style->pass], gl, size,
                        style->pass == MK_PASS_DEPTH ? GL_R32F : GL_RGBA8))
        return fail_in_driver(gl->GetError(), diag);
    set_up_and_clear(gl, style, size, area);

    const MkViewpoint viewpoint = mk_viewpoint(frame);
    mk_batches_begin(&self->batches, &viewpoint, tile,
                     mk_mat4_mul(crop_matrix(frame->size, tile.viewport), viewpoint.projection));
    mk_buffer_truncate(&self->samples, 0);
    uint8_t *samples =
        mk_buffer_extend(&self->samples, (size_t)area.width * (size_t)area.height * 4);
    const bool ok = mk_buffer_check(&self->samples, diag) &&
                    mk_draw_in_order(&self->order, &viewpoint, tile.wanted, mk_gl_add_call,
                                     &self->batches, diag) &&
                    mk_batches_flush(&self->batches, diag) &&
                    read_samples(gl, style->pass, area, samples, diag);
    if (ok)
        mk_sink_write(sink, tile.wanted, samples, self->order.has_blended);
    return ok;
}

static void close_renderer(MkRenderer *renderer) {
    GlRenderer *self = (GlRenderer *)renderer;
    for (size_t i = 0; i < MK_COUNT(self->targets); i++)
        mk_target_free(&self->targets[i], &self->context.gl);
    mk_batches_free(&self->batches);
    mk_buffer_free(&self->samples);
    mk_draw_order_free(&self->order);
    mk_context_close(&self->context);
    free(self);
}

static bool is_software(const MkRendererInfo *info) {
    return strstr(info->name.text, "llvmpipe") || strstr(info->name.text, "softpipe");
}

MkTriangleCuller **mk_gl_renderer_culler(MkRenderer *renderer) {
    return &((GlRenderer *)renderer)->batches.culler.cull_triangles;
}

/* Completes a renderer whose context is open. `provider` names where the context came from. */
static MkRenderer *finish_opening(GlRenderer *self, const char *provider) {
    static const MkRendererOps ops = {draw, close_renderer};
    const MkGl *gl = self->batches.gl = &self->context.gl;
    const int limit = mk_target_limit(gl);
    MkRendererInfo *info = &self->base.info;
    info->name = mk_phrase("%s", (const char *)gl->GetString(GL_RENDERER));
    info->version = mk_phrase("%s", (const char *)gl->GetString(GL_VERSION));
    info->description =
        mk_phrase("%s, OpenGL %s, through %s", info->name.text, info->version.text, provider);
    info->max_side = limit < MAX_VIEWPORT_SIDE ? limit : MAX_VIEWPORT_SIDE;
    if (is_software(info) && gl->DrawElementsInstancedBaseInstance)
        self->batches.culler.cull_triangles = mk_kernel(mk_cull_triangles);
    self->base.ops = &ops;
    return &self->base;
}

MkRenderer *mk_gl_renderer_open(MkBackendChoice attempt, MkPhrase *problem) {
    GlRenderer *self = calloc(1, sizeof *self);
    *problem = mk_phrase("out of memory");
    if (self && mk_context_open(&self->context, attempt, problem))
        return finish_opening(self, attempt.backend == MK_BACKEND_EGL ? "EGL" : "OSMesa");
    free(self);
    return NULL;
}

MkRenderer *mk_gl_renderer_borrow(MkFunctionFinder find, MkDiag *diag) {
    GlRenderer *self = mk_alloc(1, sizeof *self, diag);
    if (!self || !mk_context_borrow(&self->context, find, diag)) {
        free(self);
        return NULL;
    }
    return finish_opening(self, "a window");
}
