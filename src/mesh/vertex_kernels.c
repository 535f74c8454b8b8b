#include "mesh/vertex_kernels.h"

#include "base/limits.h"
#include "base/simd_records.h"
#include "mesh/vertex_lanes.h"

enum { MATRIX_VECTORS = sizeof(mat4s) / sizeof(Floats) };

/* Vertices differ in their bones, so here the lanes are the elements of one vertex's matrix. */
INLINE void blend_bones(const MkDeformer *deformer, const mat4s *bones, size_t vertex,
                        mat4s *blend) {
    const uint32_t first = deformer->first_influences.items[vertex];
    const uint32_t end = deformer->first_influences.items[vertex + 1];
    if (first == end) {
        *blend = bones[deformer->bones.count];
        return;
    }
    Floats sum[MATRIX_VECTORS] = {0};
    for (uint32_t i = first; i < end; i++) {
        const MkInfluence influence = deformer->influences.items[i];
        const char *bone = (const char *)&bones[influence.bone];
#pragma GCC unroll 4
        for (size_t part = 0; part < MATRIX_VECTORS; part++)
            sum[part] += (Floats)load(bone + part * sizeof(Floats)) * influence.weight;
    }
#pragma GCC unroll 4
    for (size_t part = 0; part < MATRIX_VECTORS; part++)
        store((char *)blend + part * sizeof(Floats), (Ints)sum[part]);
}

INLINE Triple column_of(const mat4s matrices[LANES], int column) {
    const Columns elements =
        load_columns((Records){&matrices->col[column], sizeof *matrices, lane_numbers, .step = 1});
    return (Triple){elements.of[0], elements.of[1], elements.of[2]};
}

static Triple normalize_each(Triple v) {
    for (int lane = 0; lane < LANES; lane++) {
        const vec3s one = mk_normalize(mk_vec3(v.x[lane], v.y[lane], v.z[lane]));
        v.x[lane] = one.x;
        v.y[lane] = one.y;
        v.z[lane] = one.z;
    }
    return v;
}

/* Gives the same bits as mk_normalize, which `unit` does not. */
INLINE Triple normalize(Triple v) {
    const Floats square = dot(v, v);
    return bits_of((square >= FLT_MIN) & (square <= FLT_MAX)) == ALL_LANES
               ? scale(v, 1 / square_root(square))
               : normalize_each(v);
}

/* The normal is multiplied by the cofactors, which keep it at right angles to the surface under any
 * scaling, and turn it round with a mirrored surface's winding. */
INLINE Halves skinned(Halves vertex, const mat4s blends[LANES]) {
    const Triple x = column_of(blends, 0);
    const Triple y = column_of(blends, 1);
    const Triple z = column_of(blends, 2);
    const Triple p = position_in(&vertex);
    const Triple n = normal_in(&vertex);
    return moved(
        &vertex, along(along(along(column_of(blends, 3), x, p.x), y, p.y), z, p.z),
        normalize(along(along(scale(cross(y, z), n.x), cross(z, x), n.y), cross(x, y), n.z)));
}

void mk_this_kernel(mk_skin_vertices)(const MkDeformer *deformer, const mat4s *bones,
                                      const MkVertex *from, size_t count, MkVertex *to) {
    for (size_t first = 0; first < count; first += LANES) {
        _Alignas(Floats) mat4s blends[LANES];
        MkVertex spare[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            blend_bones(deformer, bones, first + lane < count ? first + lane : count - 1,
                        &blends[lane]);
        const bool is_whole = first + LANES <= count;
        store_halves(is_whole ? to + first : spare,
                     skinned(load_halves(vertices_from(from, first, count, spare)), blends));
        if (!is_whole)
            memcpy(to + first, spare, (count - first) * sizeof *to);
    }
}

INLINE Triple positions_from(const MkVertex *vertices, size_t first, size_t count) {
    MkVertex spare[LANES];
    const Columns half = load_columns(vertices_from(vertices, first, count, spare));
    return (Triple){half.of[0], half.of[1], half.of[2]};
}

/* Each lane has a box. */
typedef struct Boxes {
    Triple low, high;
} Boxes;

INLINE Boxes empty_boxes(void) {
    return (Boxes){grey(floats(INFINITY)), grey(floats(-INFINITY))};
}

/* This passes over NaN. */
INLINE Boxes with_points(Boxes boxes, Triple p) {
    return (Boxes){{least(p.x, boxes.low.x), least(p.y, boxes.low.y), least(p.z, boxes.low.z)},
                   {most(p.x, boxes.high.x), most(p.y, boxes.high.y), most(p.z, boxes.high.z)}};
}

INLINE MkBox union_of(Boxes boxes) {
    MkBox box = MK_EMPTY_BOX;
    for (int lane = 0; lane < LANES; lane++)
        box = mk_box_union(
            box, (MkBox){mk_vec3(boxes.low.x[lane], boxes.low.y[lane], boxes.low.z[lane]),
                         mk_vec3(boxes.high.x[lane], boxes.high.y[lane], boxes.high.z[lane])});
    /* Which of -0 and 0 was kept depends on the number of lanes. Adding zero makes both 0. */
    return (MkBox){glms_vec3_adds(box.min, 0), glms_vec3_adds(box.max, 0)};
}

bool mk_this_kernel(mk_find_bounds)(const MkVertex *vertices, size_t count, MkBox *bounds) {
    Boxes boxes = empty_boxes();
    Mask is_within = ints(-1);
    for (size_t first = 0; first < count; first += LANES) {
        const Triple p = positions_from(vertices, first, count);
        boxes = with_points(boxes, p);
        is_within &= dot(p, p) <= (float)(MK_MAX_MAGNITUDE * MK_MAX_MAGNITUDE);
    }
    *bounds = union_of(boxes);
    return bits_of(is_within) == ALL_LANES;
}

MkBox mk_this_kernel(mk_find_projected_bounds)(const MkVertex *vertices, size_t count,
                                               const mat4s *model_view, bool is_perspective) {
    const vec3s axes[] = {mk_column(model_view, 0), mk_column(model_view, 1),
                          mk_column(model_view, 2)};
    Boxes boxes = empty_boxes();
    for (size_t first = 0; first < count; first += LANES) {
        const Triple p = add(transform(axes, positions_from(vertices, first, count)),
                             triple(mk_column(model_view, 3)));
        boxes = with_points(boxes, is_perspective ? (Triple){p.x / -p.z, p.y / -p.z, p.z} : p);
    }
    return union_of(boxes);
}

vec3s mk_this_kernel(mk_find_extreme)(const MkVertex *vertices, size_t count, vec3s direction) {
    Floats reaches = floats(-INFINITY);
    Ints numbers = ints(-1);
    for (size_t first = 0; first < count; first += LANES) {
        const Floats reach = dot(positions_from(vertices, first, count), triple(direction));
        numbers = choose_ints(reach > reaches, counting_from((int32_t)first), numbers);
        reaches = most(reach, reaches);
    }
    /* A lane that repeats the last vertex ties with it, and has a higher number. */
    int best = 0;
    for (int lane = 1; lane < LANES; lane++)
        if (reaches[lane] > reaches[best] ||
            (reaches[lane] == reaches[best] && numbers[lane] < numbers[best]))
            best = lane;
    return numbers[best] < 0 ? glms_vec3_zero() : vertices[numbers[best]].position;
}
