/* The state that the stages of drawing a band share.
 *
 * Opaque surfaces are drawn in two steps, so that no hidden sample is shaded. Rasterising leaves in
 * each sample the depth and the id of the nearest primitive. Shading then visits each call's
 * samples. Surfaces with holes or blending are shaded as they are rasterised. */
#pragma once

#include "base/integers.h"
#include "base/simd_maths.h"
#include "base/simd_records.h"
#include "render/cpu/band.h"
#include "render/eye_lights.h"

/* Positions on screen are fixed-point, and are snapped as finely as OpenGL's drivers snap them.
 * Whole numbers are the centres of samples, counted from the viewport's bottom left. */
enum { SUBSAMPLE_BITS = 8, SUBSAMPLES = 1 << SUBSAMPLE_BITS };

/* Depths run from 0 at the near plane to 1 at the far one, as OpenGL's do. They are compared by
 * their bits, which are in the same order. This is 1. */
enum { FAR_DEPTH = 0x3F800000 };

typedef struct Canvas {
    MkBand *band;
    const MkViewpoint *viewpoint;
    const MkStyle *style;
    bool is_perspective;
    /* A point in eye space is at sample xy * scale / w + offset, and at depth (z * scale + offset)
     * / w. */
    vec3s scale, offset;
    MkEyeLights lights;
    MkRect area; /* the band's samples */
    /* Each of these has the area's rows from the bottom up, and room for a vector beyond its end. A
     * sample's index in them is its "place". */
    uint32_t *colors; /* NULL until shading starts */
    int32_t *depths;
    int32_t *ids; /* each call's primitives are numbered on from the last call's; 0 is none */
    int32_t next_id;
    const MkDrawItem *projected_item; /* whose vertices the band holds */
} Canvas;

/* A function of a sample's position: x * per_x + y * per_y + constant. */
typedef struct Plane {
    float per_x, per_y, constant;
} Plane;

/* In its own space an ellipsoid is the unit sphere, and its outline is a circle that faces the eye.
 * A sample's ray crosses that circle's plane at (across[0], across[1]) / divisor, in radii. These
 * are linear on screen, and small, so they stay accurate however far away the eye is. */
typedef struct Ellipsoid {
    int x, y; /* the sample that the planes are measured from */
    Plane across[2], divisor;
    /* "Nearness" is 1 / w under perspective, and otherwise -z. This gives it for the circle's
     * plane. */
    Plane nearness;
    float nearness_per_height; /* "height" is that of the surface above the circle, times the
                                  divisor */
    float height_sign;         /* -1 to see the far side */
    float circle_height;       /* of the circle above the centre */
    vec3s axes[3];             /* two radii of the circle, and the direction of the eye */
} Ellipsoid;

/* A draw call, with all that is needed to shade it later. */
typedef struct MkDeferredCall {
    const MkDrawItem *item;
    MkMaterial material;
    uint32_t number; /* in the id pass */
    const uint32_t *indices;
    vec3s model_view[4], normal_matrix[3];
    MkBend bend;
    MkCull cull;
    MkTechnique technique;
    bool mirrors;
    bool has_holes, blends;
    float least_opacity;
    int32_t first_id, end_id;
    int left, bottom, right,
        top; /* these hold every sample that it may have covered, inclusively */
    Ellipsoid ellipsoid;
} Call;

/* A queue is emptied once it has MAX_FRAGMENTS. A vector of small triangles may overfill it. */
enum { MAX_FRAGMENTS = 512, SMALL_SAMPLES = LANES > 4 ? 42 : 24 };
enum { FRAGMENT_ROOM = MAX_FRAGMENTS + (SMALL_SAMPLES + 1) * LANES };

/* A fragment is a sample that a primitive covers. A queue of them all belong to one call. */
typedef struct Fragments {
    size_t count;
    int32_t places[FRAGMENT_ROOM], depths[FRAGMENT_ROOM], ids[FRAGMENT_ROOM];
} Fragments;

/* Texture coordinates, and how they change from one sample to the next along x and along y. */
typedef struct Coordinates {
    Floats u, v;
    Floats du[2], dv[2];
} Coordinates;

typedef struct Rgba {
    Triple rgb;
    Floats alpha;
} Rgba;

/* What shading needs to know of a surface at a vector of fragments. All is in eye space. */
typedef struct Surface {
    Triple position;
    Triple normal; /* of any length */
    Mask is_back;
    /* The rest are set only if they are needed. */
    Coordinates uv[2];
    Triple steps[2];           /* how the position changes from one sample to the next */
    Rgba color;                /* of the vertices */
    Rgba texels[MK_MAP_COUNT]; /* each colour has its alpha multiplied in */
} Surface;

/* Each stage of shading goes through this many vectors before the next starts. One vector's steps
 * mostly wait for each other, whereas a short loop lets the processor overlap several. */
enum { VECTORS_AT_ONCE = 8 };

/* Says which of a surface's optional members a material reads. */
typedef struct Needs {
    bool uv, second_uv, steps, color;
} Needs;

/* Sample positions, as floats. */
typedef struct Points {
    Floats x, y;
} Points;

INLINE Points points_at(const Canvas *canvas, Ints places) {
    const int width = canvas->area.width;
    Ints y = rounded(to_floats(places) * (1 / (float)width) - 0.5F);
    Ints x = places - y * width;
    /* The quotient may be off by one. */
    const Ints carry = (x < 0) - (x >= width);
    y += carry;
    x -= carry * width;
    return (Points){to_floats(x + canvas->area.x), to_floats(y + canvas->area.y)};
}

/* Returns the eye-space x and y of the samples' rays where w is 1. */
INLINE Points rays_through(const Canvas *canvas, Points samples) {
    return (Points){(samples.x - canvas->offset.x) * (1 / canvas->scale.x),
                    (samples.y - canvas->offset.y) * (1 / canvas->scale.y)};
}

INLINE Floats w_of(const Canvas *canvas, Triple position) {
    return canvas->is_perspective ? -position.z : floats(1);
}

INLINE Triple to_eye_space(const Call *call, Triple position) {
    position = add(transform(call->model_view, position), triple(call->model_view[3]));
    if (!call->item->bend)
        return position;
    const Floats height = positive(dot(position, triple(call->bend.up)) - call->bend.base);
    return along(position, triple(call->bend.push), height * height);
}

INLINE bool culls(const Call *call, bool is_clockwise) {
    return call->cull & (is_clockwise != call->mirrors ? MK_CULL_BACK : MK_CULL_FRONT);
}

INLINE int place_of(const Canvas *canvas, int x, int y) {
    return (y - canvas->area.y) * canvas->area.width + x - canvas->area.x;
}

INLINE void mark_covered(Call *call, int left, int bottom, int right, int top) {
    call->left = mk_min_int(call->left, left);
    call->bottom = mk_min_int(call->bottom, bottom);
    call->right = mk_max_int(call->right, right);
    call->top = mk_max_int(call->top, top);
}
