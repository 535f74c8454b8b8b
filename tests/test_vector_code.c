/* The vector code for meshes and boxes gives what plain loops give. The kernels are tried in each
 * instruction set, and for each number of vertices that may be left over. */
#include "support/support.h"

#include "base/limits.h"
#include "mesh/box_tree.h"
#include "mesh/vertex_kernels.h"
#include "scene/framing.h"
#include "scene/item_reach.h"

#include <stdlib.h>

enum { MOST_VERTICES = 50, BONES = 5 };

static unsigned seed = 1;

/* Whole eighths make many ties. */
static float random_number(void) {
    const float number = (float)(rand_r(&seed) % 20001) / 5000 - 2;
    return rand_r(&seed) % 2 ? number : roundf(number * 8) / 8;
}

static vec3s random_vector(void) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = random_number();
    return vector;
}

static mat4s random_matrix(void) {
    mat4s matrix;
    for (int column = 0; column < 4; column++)
        matrix.col[column] = glms_vec4(random_vector(), column == 3 ? 1 : 0);
    return matrix;
}

/* The block has no spare room, so that the sanitizers see a read or a write past its end. */
static MkVertex *random_vertices(size_t count) {
    MkVertex *vertices = until_the_end(malloc(count * sizeof *vertices), free);
    for (size_t i = 0; i < count; i++)
        vertices[i] = (MkVertex){random_vector(), random_vector(), glms_vec2(random_vector())};
    return vertices;
}

static void for_each_set_and_count(void (*check)(size_t count)) {
    static const char *const sets[] = {"", "sse2", "avx2"};
    for (size_t i = 0; i < MK_COUNT(sets); i++) {
        setenv("MANIKIN_SIMD", sets[i], true);
        for (size_t count = 1; count <= MOST_VERTICES; count++)
            check(count);
    }
}

static MkVertex skinned_plainly(MkVertex vertex, const MkInfluence *influences, size_t count,
                                const mat4s *bones) {
    mat4s m = count == 0 ? bones[BONES] : glms_mat4_zero();
    for (size_t i = 0; i < count; i++)
        for (int column = 0; column < 4; column++)
            m.col[column] =
                glms_vec4_add(m.col[column], glms_vec4_scale(bones[influences[i].bone].col[column],
                                                             influences[i].weight));
    vec3s position = mk_column(&m, 3);
    vec3s normal = glms_vec3_broadcast(-0.0F);
    for (int i = 0; i < 3; i++) {
        position = mk_along(position, mk_column(&m, i), vertex.position.raw[i]);
        normal = mk_along(normal,
                          glms_vec3_cross(mk_column(&m, (i + 1) % 3), mk_column(&m, (i + 2) % 3)),
                          vertex.normal.raw[i]);
    }
    return (MkVertex){position, mk_normalize(normal), vertex.uv};
}

static void check_skinning(size_t count) {
    MkInfluence influences[MOST_VERTICES * BONES];
    uint32_t firsts[MOST_VERTICES + 1] = {0};
    mat4s bones[BONES + 1];
    for (size_t i = 0; i <= BONES; i++)
        bones[i] = random_matrix();
    /* The square of a normal is then too small for a float. */
    bones[0] = mk_scaling(glms_vec3_broadcast(count % 2 ? 1e-15F : 0));
    for (size_t i = 0; i < count; i++) {
        firsts[i + 1] = firsts[i] + rand_r(&seed) % (BONES + 1);
        for (uint32_t j = firsts[i]; j < firsts[i + 1]; j++)
            influences[j] = (MkInfluence){rand_r(&seed) % BONES, random_number()};
    }
    const MkDeformer deformer = {
        .bones.count = BONES, .influences.items = influences, .first_influences.items = firsts};
    MkVertex *rest = random_vertices(count);
    MkVertex *posed = random_vertices(count);
    mk_kernel(mk_skin_vertices)(&deformer, bones, rest, count, posed);
    for (size_t i = 0; i < count; i++) {
        const MkVertex plain =
            skinned_plainly(rest[i], influences + firsts[i], firsts[i + 1] - firsts[i], bones);
        assert_memory_equal(&posed[i], &plain, sizeof plain);
    }
    mk_kernel(mk_skin_vertices)(&deformer, bones, rest, count, rest);
    assert_memory_equal(rest, posed, count * sizeof *rest);
}

static void vertices_are_skinned_as_one_by_one(void **state) {
    for_each_set_and_count(check_skinning);
}

static void assert_same_box(MkBox a, MkBox b) {
    assert_true(glms_vec3_eqv(a.min, b.min) && glms_vec3_eqv(a.max, b.max));
}

static void check_bounds(size_t count) {
    MkVertex *vertices = random_vertices(count);
    MkMesh mesh = {vertices, .vertex_count = count};
    MkBox box;
    mk_mesh_compute_bounds(&mesh);
    assert_true(mk_kernel(mk_find_bounds)(vertices, count, &box));
    assert_same_box(box, mesh.bounds);

    const mat4s away = mk_translation(mk_vec3(0, 0, -3));
    MkBox projected = MK_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        const vec3s p = mk_transform_point(&away, vertices[i].position);
        projected = mk_box_with_point(projected, mk_vec3(p.x / -p.z, p.y / -p.z, p.z));
    }
    assert_same_box(mk_kernel(mk_find_projected_bounds)(vertices, count, &away, true), projected);

    vertices[rand_r(&seed) % count].position.y = count % 2 ? NAN : 2 * (float)MK_MAX_MAGNITUDE;
    assert_false(mk_kernel(mk_find_bounds)(vertices, count, &box));
}

static void bounds_hold_every_vertex_and_no_more(void **state) {
    for_each_set_and_count(check_bounds);
}

static void check_extreme(size_t count) {
    MkVertex *vertices = random_vertices(count);
    for (size_t i = 0; i < count; i++)
        vertices[i].position.x = roundf(vertices[i].position.x);
    const vec3s directions[] = {random_vector(), mk_vec3(1, 0, 0), mk_vec3(-1, 0, 0)};
    for (const vec3s *along = directions; along < directions + MK_COUNT(directions); along++) {
        vec3s best = vertices->position;
        for (size_t i = 1; i < count; i++)
            if (glms_vec3_dot(vertices[i].position, *along) > glms_vec3_dot(best, *along))
                best = vertices[i].position;
        assert_true(glms_vec3_eqv(mk_kernel(mk_find_extreme)(vertices, count, *along), best));
    }
    assert_true(glms_vec3_eq(mk_kernel(mk_find_extreme)(vertices, count, mk_vec3(NAN, 0, 0)), 0));
}

static void the_extreme_is_the_first_of_the_furthest(void **state) {
    for_each_set_and_count(check_extreme);
}

static void a_framing_passes_over_no_item_that_extends_it(void **state) {
    /* The large mesh is measured in slices, and its last vertex stands out. */
    enum { MANY = 2 * 4096 + 1 };
    MkVertex *many = random_vertices(MANY);
    many[MANY - 1].position.x = 4;
    MkMesh meshes[] = {
        {random_vertices(9), .vertex_count = 9}, {.is_sphere = true}, {many, .vertex_count = MANY}};
    mk_mesh_compute_bounds(&meshes[0]);
    mk_mesh_compute_bounds(&meshes[2]);
    for (int trial = 0; trial < 50; trial++) {
        MkDrawItem items[40];
        for (size_t i = 0; i < MK_COUNT(items); i++)
            items[i] = (MkDrawItem){random_matrix(), &meshes[i % 13 == 5 ? 2 : i % 2],
                                    .facing = i % 7 ? MK_FACING_FIXED : MK_FACING_UPRIGHT};
        MkFraming framing =
            mk_framing(&(MkCameraRequest){.azimuth = 15 * trial}, (MkSize){4, 3}, 1);
        mk_framing_add_items(&framing, &(MkDrawList){items, .count = MK_COUNT(items)});
        for (int direction = 0; direction < MK_FRAMING_DIRECTIONS; direction++) {
            float reach = -INFINITY;
            for (size_t i = 0; i < MK_COUNT(items); i++)
                if (mk_distortion(&items[i].model).has_area)
                    reach =
                        fmaxf(reach, mk_item_reach(&items[i], framing.directions[direction], true));
            assert_true(framing.reach[direction] == reach);
        }
    }
}

/* Ties put many segments along an axis, in a box's face, or with an end on one. */
static void a_search_meets_the_boxes_that_its_segment_does(void **state) {
    static const float scales[] = {1, 1e-12F, 1e12F};
    int met = 0;
    int met_besides = 0;
    for (int trial = 0; trial < 60000; trial++) {
        const float scale = scales[trial % MK_COUNT(scales)];
        const vec3s corner = glms_vec3_scale(random_vector(), scale);
        const MkBox box =
            mk_box_with_point((MkBox){corner, corner}, glms_vec3_scale(random_vector(), scale));
        vec3s from = glms_vec3_scale(random_vector(), scale);
        vec3s span = glms_vec3_sub(corner, from);
        if (trial % 2)
            span = glms_vec3_scale(random_vector(), scale);
        if (trial % 5 == 0) {
            from.y = corner.y;
            span.y = trial % 10 ? 0 : -0.0F;
        }
        const MkBoxSearch search = mk_box_search(&(MkBoxTree){0}, from, span);
        const bool meets = mk_segment_meets_box(box, from, span);
        assert_true(!meets || mk_box_search_meets(&search, &box));
        assert_false(mk_box_search_meets(&search, &MK_EMPTY_BOX));
        met += meets;
        met_besides += !meets && mk_box_search_meets(&search, &box);
    }
    assert_true(met > 20000 && met_besides < met / 100);
}

RUN_TESTS(TEST(vertices_are_skinned_as_one_by_one), TEST(bounds_hold_every_vertex_and_no_more),
          TEST(the_extreme_is_the_first_of_the_furthest),
          TEST(a_framing_passes_over_no_item_that_extends_it),
          TEST(a_search_meets_the_boxes_that_its_segment_does))
