/* Gathers instances that one call can draw, and draws them. */
#pragma once

#include "render/draw_order.h"
#include "render/gl/geometry.h"
#include "render/gl/programs.h"
#include "render/gl/texture.h"

/* All that the instances of a batch share. */
typedef struct MkDrawState {
    MkShape shape;
    MkSampler sampler;
    MkTechnique technique;
    MkCull cull;
    unsigned extras;
    bool mirrors;
} MkDrawState;

enum { MK_MOST_BATCHES = 64 };

/* Set `gl`, and zero the rest. */
typedef struct MkBatches {
    const MkGl *gl;
    MkPrograms programs;
    MkGeometry geometry;
    MkTextures textures;
    struct {
        MkDrawState state;
        MkInstanceArray instances;
    } open[MK_MOST_BATCHES];
    size_t count;

    /* Of the frame in hand. */
    const MkViewpoint *viewpoint;
    mat4s projection;
    MkOrder order;
    GLuint program_in_use;
} MkBatches;

void mk_batches_begin(MkBatches *batches, const MkViewpoint *viewpoint, mat4s projection);
bool mk_batches_add(MkBatches *batches, const MkDrawState *state, const MkInstance *instance,
                    MkDiag *diag);
bool mk_batches_flush(MkBatches *batches, MkDiag *diag);
void mk_batches_free(MkBatches *batches);

static inline void mk_gl_set(const MkGl *gl, GLenum capability, bool enabled) {
    (enabled ? gl->Enable : gl->Disable)(capability);
}
