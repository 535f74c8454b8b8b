/* Finds a mesh's surface at fragments. It starts again from the mesh's own vertices, because a
 * dense mesh has more vertices than visible samples, and so that clipping needs no attributes. */
#pragma once

#include "mesh/vertex_lanes.h"
#include "render/cpu/canvas.h"

/* The share of each of a triangle's corners. */
typedef struct Weights {
    Floats of[3];
} Weights;

INLINE Floats weigh(Weights weights, Floats a, Floats b, Floats c) {
    return weights.of[0] * a + weights.of[1] * b + weights.of[2] * c;
}

INLINE Triple weigh_triples(Weights weights, const Triple corners[3]) {
    return along(along(scale(corners[0], weights.of[0]), corners[1], weights.of[1]), corners[2],
                 weights.of[2]);
}

/* A triangle as seen along a sample's ray, which is at the origin. */
typedef struct Outline {
    Floats x[3], y[3], w[3];
    Weights areas; /* twice that between the ray and the side opposite each corner */
    Floats area;
} Outline;

INLINE Outline outline_of(const Canvas *canvas, const Triple corners[3], Points ray) {
    Outline outline;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        outline.w[i] = w_of(canvas, corners[i]);
        outline.x[i] = corners[i].x - ray.x * outline.w[i];
        outline.y[i] = corners[i].y - ray.y * outline.w[i];
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        outline.areas.of[i] = outline.x[(i + 1) % 3] * outline.y[(i + 2) % 3] -
                              outline.x[(i + 2) % 3] * outline.y[(i + 1) % 3];
    outline.area = outline.areas.of[0] + outline.areas.of[1] + outline.areas.of[2];
    return outline;
}

/* Snapping may cover a sample that lies just outside the true triangle, and far outside a sliver,
 * so the weights are kept within it. One that has no area at all gives its centre. */
INLINE Weights weights_in(const Outline *outline) {
    Weights weights;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        weights.of[i] =
            least(most(negated_where(outline->area < 0, outline->areas.of[i]), floats(1e-37F)),
                  floats(1e37F));
    const Floats factor = 1 / (weights.of[0] + weights.of[1] + weights.of[2]);
    return (Weights){{weights.of[0] * factor, weights.of[1] * factor, weights.of[2] * factor}};
}

/* A wireframe's sample takes the point of the side from corner 0 to corner 1 that is level with it.
 */
static Weights weights_on_side(const Outline *outline) {
    const Floats dx = outline->x[0] * outline->w[1] - outline->x[1] * outline->w[0];
    const Floats dy = outline->y[0] * outline->w[1] - outline->y[1] * outline->w[0];
    const Mask is_steep = magnitude(dy) > magnitude(dx);
    const Floats from = choose(is_steep, outline->y[0], outline->x[0]);
    const Floats fraction = from / (from - choose(is_steep, outline->y[1], outline->x[1]));
    return (Weights){{1 - fraction, fraction, floats(0)}};
}

/* A wireframe shows even a face that is edge on, and OpenGL counts that as a back face. Differences
 * make its area exactly zero. */
static Mask is_back_of_wire(const Outline *outline, bool mirrors) {
    const Floats area = (outline->x[1] - outline->x[0]) * (outline->y[2] - outline->y[0]) -
                        (outline->x[2] - outline->x[0]) * (outline->y[1] - outline->y[0]);
    return mirrors ? area >= 0 : area <= 0;
}

/* Returns how the weights change from one sample to the next, along x or along y. */
INLINE Weights change_of(const Canvas *canvas, const Outline *outline, Weights weights, int axis) {
    const Floats *other = axis == 0 ? outline->y : outline->x;
    Weights change;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        change.of[i] = outline->w[(i + 2) % 3] * other[(i + 1) % 3] -
                       outline->w[(i + 1) % 3] * other[(i + 2) % 3];
    const Floats total = change.of[0] + change.of[1] + change.of[2];
    const Floats factor = (axis == 0 ? 1 / canvas->scale.x : -1 / canvas->scale.y) / outline->area;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        change.of[i] = (change.of[i] - weights.of[i] * total) * factor;
    return change;
}

/* The changes add up to zero, so differences keep their precision however large the coordinates
 * are. */
INLINE Coordinates coordinates_of(Weights weights, const Weights changes[2],
                                  const Points corners[3]) {
    Coordinates uv = {.u = weigh(weights, corners[0].x, corners[1].x, corners[2].x),
                      .v = weigh(weights, corners[0].y, corners[1].y, corners[2].y)};
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        uv.du[axis] = changes[axis].of[1] * (corners[1].x - corners[0].x) +
                      changes[axis].of[2] * (corners[2].x - corners[0].x);
        uv.dv[axis] = changes[axis].of[1] * (corners[1].y - corners[0].y) +
                      changes[axis].of[2] * (corners[2].y - corners[0].y);
    }
    return uv;
}

/* Says where the three corners of each lane's triangle are among a call's indices. */
typedef struct Corners {
    const uint32_t *indices;
    uint32_t places[3][LANES];
} Corners;

INLINE Records records_of(const Corners *corners, int corner, const void *array, size_t size) {
    return (Records){array, size, corners->indices, 1, corners->places[corner]};
}

/* In a wireframe each side has an id, in the order that draw_sides gives, and its triangle is
 * turned so that the side comes first. */
INLINE void find_corners(const Canvas *canvas, const Call *call, const int32_t *ids,
                         Corners *corners) {
    const Words number = (Words)(load(ids) - call->first_id);
    corners->indices = call->indices;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++)
        store(corners->places[i],
              (Ints)(canvas->style->wireframe ? number - number % 3 + (number + 2 + i) % 3
                                              : 3 * number + i));
}

static Rgba color_of(const MkMesh *mesh, const Corners *corners, Weights weights) {
    Columns colors[3];
    for (int i = 0; i < 3; i++)
        colors[i] = load_columns(records_of(corners, i, mesh->colors, sizeof *mesh->colors));
    Floats channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = weigh(weights, colors[0].of[i], colors[1].of[i], colors[2].of[i]);
    return (Rgba){{channels[0], channels[1], channels[2]}, channels[3]};
}

static Coordinates second_coordinates_of(const MkMesh *mesh, const Corners *corners,
                                         Weights weights, const Weights changes[2]) {
    Points uvs[3] = {0};
    for (int i = 0; mesh->second_uvs && i < 3; i++) {
        for (int lane = 0; lane < LANES; lane++) {
            uvs[i].x[lane] = mesh->second_uvs[corners->indices[corners->places[i][lane]]].x;
            uvs[i].y[lane] = mesh->second_uvs[corners->indices[corners->places[i][lane]]].y;
        }
    }
    return coordinates_of(weights, changes, uvs);
}

INLINE Halves vertex_in_eye_space(const Call *call, Halves own) {
    return moved(&own, to_eye_space(call, position_in(&own)),
                 unit(transform(call->normal_matrix, normal_in(&own))));
}

/* Takes all of a call's vertices to eye space, which pays where each is used by many samples.
 * `to` must have room for LANES more. */
static void transform_vertices(const Call *call, MkVertex *to) {
    const MkMesh *mesh = call->item->mesh;
    for (size_t first = 0; first < mesh->vertex_count; first += LANES) {
        MkVertex spare[LANES];
        store_halves(to + first, vertex_in_eye_space(
                                     call, load_halves(vertices_from(mesh->vertices, first,
                                                                     mesh->vertex_count, spare))));
    }
}

/* `transformed` is from transform_vertices, or is NULL. */
INLINE void find_mesh_surface(const Canvas *canvas, const Call *call, const MkVertex *transformed,
                              Points samples, const Corners *corners, Needs needs,
                              Surface *surface) {
    const MkVertex *vertices = transformed ? transformed : call->item->mesh->vertices;
    Triple positions[3];
    Triple normals[3];
    Points uvs[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        Halves vertex = load_halves(records_of(corners, i, vertices, sizeof *vertices));
        if (!transformed)
            vertex = vertex_in_eye_space(call, vertex);
        positions[i] = position_in(&vertex);
        normals[i] = normal_in(&vertex);
        uvs[i] = (Points){vertex.second.of[2], vertex.second.of[3]};
    }
    const Outline outline = outline_of(canvas, positions, rays_through(canvas, samples));
    const Weights weights =
        canvas->style->wireframe ? weights_on_side(&outline) : weights_in(&outline);
    surface->position = weigh_triples(weights, positions);
    surface->normal = weigh_triples(weights, normals);
    surface->is_back = call->cull != MK_CULL_NONE ? ints(call->cull == MK_CULL_FRONT ? -1 : 0)
                       : canvas->style->wireframe ? is_back_of_wire(&outline, call->mirrors)
                       : call->mirrors            ? outline.area > 0
                                                  : outline.area < 0;
    if (needs.color)
        surface->color = color_of(call->item->mesh, corners, weights);
    if (!needs.uv)
        return;
    const Weights changes[] = {change_of(canvas, &outline, weights, 0),
                               change_of(canvas, &outline, weights, 1)};
    surface->uv[0] = coordinates_of(weights, changes, uvs);
    if (needs.second_uv)
        surface->uv[1] = second_coordinates_of(call->item->mesh, corners, weights, changes);
    for (int axis = 0; needs.steps && axis < 2; axis++)
        surface->steps[axis] =
            along(scale(subtract(positions[1], positions[0]), changes[axis].of[1]),
                  subtract(positions[2], positions[0]), changes[axis].of[2]);
}
