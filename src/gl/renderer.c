#include "gl/renderer.h"

#include "gl/geometry.h"
#include "gl/programs.h"
#include "gl/target.h"

enum {
    BATCH_SIZE = 1024,
    LARGEST_VIEWPORT = 4096, /* bounds the memory of a huge picture, whatever GL would allow */
};

/* Instances that one call can draw. */
typedef struct Batch {
    MkTechnique technique;
    const MkMesh *mesh; /* NULL where rays are cast */
    MkCull cull;
    bool mirrors;
    size_t count;
    MkInstance instances[BATCH_SIZE];
} Batch;

struct MkRenderer {
    const MkGl *gl;
    int limit;
    MkTarget targets[MK_PASS_COUNT]; /* apart, so that picks and pictures need not resize one */
    MkPrograms programs;
    MkGeometry geometry;
    Batch meshes, balls;
};

/* One call of mk_renderer_submit. */
typedef struct Submission {
    MkRenderer *renderer;
    const MkFrame *frame;
    mat4s projection;
    GLuint program_in_use;
    MkDiag *diag;
} Submission;

MkRenderer *mk_renderer_create(const MkGl *gl, MkDiag *diag) {
    MkRenderer *renderer = mk_alloc(1, sizeof *renderer, diag);
    if (!renderer)
        return NULL;
    renderer->gl = gl;
    const int limit = mk_target_limit(gl);
    renderer->limit = limit < LARGEST_VIEWPORT ? limit : LARGEST_VIEWPORT;
    return renderer;
}

void mk_renderer_free(MkRenderer *renderer) {
    if (!renderer)
        return;
    for (size_t i = 0; i < MK_COUNT(renderer->targets); i++)
        mk_target_free(&renderer->targets[i], renderer->gl);
    mk_programs_free(&renderer->programs, renderer->gl);
    mk_geometry_free(&renderer->geometry, renderer->gl);
    free(renderer);
}

int mk_renderer_limit(const MkRenderer *renderer) {
    return renderer->limit;
}

static void set_enabled(const MkGl *gl, GLenum capability, bool enabled) {
    (enabled ? gl->Enable : gl->Disable)(capability);
}

static bool use_program(Submission *submission, MkTechnique technique) {
    const MkGl *gl = submission->renderer->gl;
    const MkStyle *style = &submission->frame->style;
    const MkVariant variant = {technique, style->pass, style->look,
                               submission->frame->camera.projection, style->cull & MK_CULL_FRONT};
    MkProgram program;
    if (!mk_programs_get(&submission->renderer->programs, gl, variant, &program, submission->diag))
        return false;
    if (program.name != submission->program_in_use) {
        gl->UseProgram(program.name);
        gl->UniformMatrix4fv(program.projection, 1, GL_FALSE, submission->projection.raw[0]);
        gl->Uniform1f(program.light, (float)style->light);

        submission->program_in_use = program.name;
    }
    return true;
}

static bool flush(Submission *submission, Batch *batch) {
    const MkGl *gl = submission->renderer->gl;
    const size_t count = batch->count;
    batch->count = 0;
    if (count == 0)
        return true;
    set_enabled(gl, GL_CULL_FACE, batch->cull != MK_CULL_NONE);
    gl->CullFace(batch->cull == MK_CULL_FRONT ? GL_FRONT : GL_BACK);
    gl->FrontFace(batch->mirrors ? GL_CW : GL_CCW);
    return use_program(submission, batch->technique) &&
           mk_geometry_draw(&submission->renderer->geometry, gl, batch->mesh, batch->instances,
                            count, submission->diag);
}

static MkInstance instance_of(const MkDrawItem *item, const MkPlacement *placement,
                              const MkStyle *style) {
    const mat4s rows = glms_mat4_transpose(placement->model_view);
    MkInstance instance = {
        .diffuse = glms_vec4(item->material.kd, item->glow),
        .specular = glms_vec4(style->no_specular ? glms_vec3_zero() : item->material.ks,
                              item->material.shininess),
    };
    for (int i = 0; i < 3; i++) {
        instance.model_view_rows[i] = rows.col[i];
        instance.normal_columns[i] =
            glms_vec4(placement->distortion.normals[i], placement->distortion.thickness);
        if (style->pass == MK_PASS_ID)
            instance.diffuse.raw[i] = (float)(item->id >> (16 - 8 * i) & 0xFF) / 255;
    }
    return instance;
}

static bool add_item(Submission *submission, const MkDrawItem *item, const MkPlacement *placement) {
    const bool cast = placement->technique != MK_DRAW_TRIANGLES;
    Batch *batch = cast ? &submission->renderer->balls : &submission->renderer->meshes;
    batch->technique = placement->technique; /* a frame casts rays in only one way */
    if (!cast) {
        const bool mirrors = placement->distortion.mirrors;
        if ((batch->mesh != item->mesh || batch->cull != placement->cull ||
             batch->mirrors != mirrors) &&
            !flush(submission, batch))
            return false;
        batch->mesh = item->mesh;
        batch->cull = placement->cull;
        batch->mirrors = mirrors;
    }
    batch->instances[batch->count++] = instance_of(item, placement, &submission->frame->style);
    return batch->count < BATCH_SIZE || flush(submission, batch);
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
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    /* Software drivers clear a whole buffer far faster than a part, unless the part is tiny. */
    set_enabled(gl, GL_SCISSOR_TEST,
                area.width * area.height < samples.width * samples.height / 64);
    gl->ClearColor((float)background.r / 255, (float)background.g / 255, (float)background.b / 255,
                   (float)background.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_enabled(gl, GL_DEPTH_TEST, !style->no_zbuffer);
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
    Submission submission = {
        .renderer = renderer,
        .frame = frame,
        .diag = diag,
        .projection = glms_mat4_mul(crop(frame->size, tile.viewport), viewpoint.projection)};
    renderer->meshes.count = renderer->balls.count = 0;
    for (size_t i = 0; i < frame->list->count; i++) {
        const MkDrawItem *item = &frame->list->items[i];
        const MkPlacement placement = mk_viewpoint_place(&viewpoint, item);
        if (!mk_rect_is_empty(mk_rect_intersect(placement.bounds, tile.wanted)) &&
            !add_item(&submission, item, &placement))
            return false;
    }
    return flush(&submission, &renderer->meshes) && flush(&submission, &renderer->balls);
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
