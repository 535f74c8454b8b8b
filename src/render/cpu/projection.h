/* Takes a mesh's vertices to the screen. */
#pragma once

#include "mesh/vertex_lanes.h"
#include "render/cpu/canvas.h"

/* Triangles are clipped only this many samples from the viewport's corner, so that few need it. It
 * keeps their coordinates within what `rounded` takes. */
enum { GUARD_BAND = 16000 };

/* These are the planes that a vertex may be outside. */
typedef enum ClipPlane {
    CLIP_NEAR,
    CLIP_FAR,
    CLIP_LEFT,
    CLIP_RIGHT,
    CLIP_BOTTOM,
    CLIP_TOP,
    CLIP_PLANE_COUNT
} ClipPlane;

/* A vertex that cannot be snapped has this x, which makes any triangle of it look huge. */
enum { UNSNAPPED = 1 << 29 };

typedef struct MkProjectedVertex {
    int32_t x, y; /* in subsamples */
    float depth;
    uint32_t outside; /* a bit for each ClipPlane */
} ScreenVertex;

static void set_up_screen(Canvas *canvas, MkRect viewport) {
    const MkSize size = canvas->viewpoint->frame->size;
    const mat4s *projection = &canvas->viewpoint->projection;
    const int aa = canvas->style->aa;
    const float half_width = (float)(size.width * aa) / 2;
    const float half_height = (float)(size.height * aa) / 2;
    const int below = size.height - viewport.y - viewport.height;
    canvas->scale = mk_vec3(projection->m00 * half_width, projection->m11 * half_height,
                            (projection->m22 - (canvas->is_perspective ? 1.0F : 0.0F)) / 2);
    canvas->offset = mk_vec3(half_width - (float)(viewport.x * aa) - 0.5F,
                             half_height - (float)(below * aa) - 0.5F,
                             (projection->m32 + (canvas->is_perspective ? 0.0F : 1.0F)) / 2);
}

/* Rounding may leave a vertex unsnapped without any bit, which only costs a trial of clipping. */
static Ints planes_outside(const Canvas *canvas, Triple position) {
    const MkCamera *camera = &canvas->viewpoint->frame->camera;
    const Floats w = w_of(canvas, position);
    const Floats x = position.x * canvas->scale.x + w * canvas->offset.x;
    const Floats y = position.y * canvas->scale.y + w * canvas->offset.y;
    const Floats limit = w * (float)GUARD_BAND;
    return ((-position.z < camera->near) & 1 << CLIP_NEAR) |
           ((-position.z > camera->far) & 1 << CLIP_FAR) | ((x < -limit) & 1 << CLIP_LEFT) |
           ((x > limit) & 1 << CLIP_RIGHT) | ((y < -limit) & 1 << CLIP_BOTTOM) |
           ((y > limit) & 1 << CLIP_TOP);
}

INLINE void project(const Canvas *canvas, const Call *call, Records vertices, ScreenVertex *to) {
    const MkCamera *camera = &canvas->viewpoint->frame->camera;
    const Columns own = load_columns(vertices);
    const Triple position = to_eye_space(call, (Triple){own.of[0], own.of[1], own.of[2]});
    const Floats over_w = 1 / w_of(canvas, position);
    const Floats x = position.x * canvas->scale.x * over_w + canvas->offset.x;
    const Floats y = position.y * canvas->scale.y * over_w + canvas->offset.y;
    const Floats depth = canvas->is_perspective ? over_w * canvas->offset.z - canvas->scale.z
                                                : position.z * canvas->scale.z + canvas->offset.z;
    const Mask is_inside = (position.z <= -camera->near) & (position.z >= -camera->far) &
                           (magnitude(x) <= (float)GUARD_BAND) &
                           (magnitude(y) <= (float)GUARD_BAND);
    Columns result = {
        {(Floats)rounded(x * (float)SUBSAMPLES), (Floats)rounded(y * (float)SUBSAMPLES), depth}};
    if (bits_of(is_inside) != ALL_LANES) {
        result.of[0] = (Floats)choose_ints(is_inside, (Ints)result.of[0], ints(UNSNAPPED));
        result.of[1] = (Floats)(is_inside & (Ints)result.of[1]);
        result.of[3] = (Floats)(~is_inside & planes_outside(canvas, position));
    }
    store_columns(to, sizeof *to, result);
}

/* Fills the band's vertices, unless an earlier submesh of the item has. Returns false if memory
 * runs out. */
static bool project_vertices(Canvas *canvas, const Call *call) {
    const MkMesh *mesh = call->item->mesh;
    if (canvas->projected_item == call->item)
        return true;
    if (!mk_array_reserve(&canvas->band->vertices, mesh->vertex_count + LANES))
        return false;
    canvas->projected_item = call->item;
    ScreenVertex *screen = canvas->band->vertices.items;
    for (size_t first = 0; first < mesh->vertex_count; first += LANES) {
        MkVertex spare[LANES];
        project(canvas, call, vertices_from(mesh->vertices, first, mesh->vertex_count, spare),
                screen + first);
    }
    return true;
}
