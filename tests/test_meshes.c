#include "support/support.h"

#include "import/obj/obj_cache.h"
#include "mesh/polygon.h"
#include "mesh/primitives.h"

static void release_mesh(void *mesh) {
    mk_mesh_free(mesh);
}

static MkMesh *try_obj(const char *text, const char *object) {
    return mk_obj_parse(until_the_end(strdup(text), free), object, "m.obj", listening());
}

static const MkMesh *obj(const char *text) {
    return until_the_end(try_obj(text, NULL), release_mesh);
}

static const MkMesh *primitive(MkPrimitive kind) {
    return until_the_end(mk_primitive_create(kind, listening()), release_mesh);
}

static const MkVertex *corner(const MkMesh *mesh, size_t index) {
    return &mesh->vertices[mesh->indices[index]];
}

static vec3s face_normal(const MkMesh *mesh, size_t first) {
    const vec3s corners[] = {corner(mesh, first)->position, corner(mesh, first + 1)->position,
                             corner(mesh, first + 2)->position};
    return mk_polygon_normal(corners, 3);
}

/* Vertices on a texture's seam share theirs. */
static size_t count_positions(const MkMesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        size_t first = 0;
        while (!glms_vec3_eqv(mesh->vertices[first].position, mesh->vertices[i].position))
            first++;
        count += first == i;
    }
    return count;
}

static void primitives_enclose_their_volumes_and_face_outwards(void **state) {
    const double volumes[] = {4 * M_PI / 3,    1, 2 * M_PI, 2 * M_PI / 3, M_PI / 4 + M_PI / 6,
                              M_PI * M_PI / 8, 0};
    for (MkPrimitive kind = 0; kind < MK_COUNT(volumes); kind++) {
        const MkMesh *mesh = primitive(kind);
        double volume = 0;
        for (size_t i = 0; i < mesh->index_count; i += 3) {
            volume += glms_vec3_dot(corner(mesh, i)->position, face_normal(mesh, i)) / 6;
            assert_true(glms_vec3_dot(glms_vec3_normalize(face_normal(mesh, i)),
                                      corner(mesh, i)->normal) > 0.95F);
        }
        assert_near(volume, volumes[kind], volumes[kind] * 0.035);
    }
    assert_int_equal(primitive(MK_PRIMITIVE_SPHERE)->index_count, 960 * 3);
    assert_int_equal(count_positions(primitive(MK_PRIMITIVE_SPHERE)), 482);
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static void every_index_form_gives_the_same_triangle(void **state) {
    const char *const faces[] = {"f 1 2 3",
                                 "f 1/1 2/1 3/1",
                                 "f 1//1 2//1 3//1",
                                 "f 1/1/1 2/1/1 3/1/1",
                                 "f -3//-1 -2//-1 -1//-1",
                                 "f\t1  2 \\\n 3 # done",
                                 "l 1 2\np 1\ng a\nusemtl b\ns off\nf 1 2 3\n"};
    for (size_t i = 0; i < MK_COUNT(faces); i++) {
        const MkMesh *mesh = obj(text_of("# C:\\\nv 0 0 0 1\nmtllib gone.mtl\nv 1e0 0 0 0.5 0.5 "
                                         "0.5\nv 0 +1. 0\nvt 0 0\nvn 0 0 2\n%s",
                                         faces[i]));
        assert_int_equal(mesh->index_count, 3);
        assert_vec3(corner(mesh, 1)->position, 1, 0, 0);
        assert_vec3(corner(mesh, 2)->position, 0, 1, 0);
        assert_vec3(corner(mesh, 2)->normal, 0, 0, 1);
    }
}

static void a_concave_polygon_is_not_overfilled(void **state) {
    /* A U of area 7, started from each of its corners. */
    for (int start = 0; start < 8; start++) {
        const char *text =
            "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
        for (int i = 0; i < 8; i++)
            text = text_of("%s %d", text, (start + i) % 8 + 1);
        const MkMesh *mesh = obj(text);
        double area = 0;
        for (size_t i = 0; i < mesh->index_count; i += 3)
            area += fabsf(face_normal(mesh, i).z) / 2;
        assert_near(area, 7, 1e-6);
    }
}

static void missing_normals_are_flat_or_smooth_by_group(void **state) {
    const char *roof = TRIANGLE "v 0 0 1\nf 1 2 3\nf 1 3 4\n";
    assert_vec3(corner(obj(roof), 0)->normal, 0, 0, 1);
    assert_vec3(corner(obj(text_of("s 1\n%s", roof)), 0)->normal, M_SQRT1_2, 0, M_SQRT1_2);
}

static void a_broken_obj_names_its_line(void **state) {
    const char *const cases[][2] = {
        {TRIANGLE "f 1 2 4", "m.obj:4: error: there is no vertex 4"},
        {TRIANGLE "f 0 1 2", "m.obj:4: error: there is no vertex 0"},
        {TRIANGLE "f -4 1 2", "m.obj:4: error: there is no vertex -4"},
        {TRIANGLE "v 1 \\\n2 3\nf 1 2", "m.obj:6: error: a face needs three corners"},
        {TRIANGLE "f 1 2 x", "m.obj:4: error: 'x' is not a vertex number"},
        {TRIANGLE "ff 1 2 3", "m.obj:4: warning: 'ff' is not an OBJ statement"},
        {"v 0 0", "m.obj:1: error: three numbers are needed"},
        {"v 0 nan 0", "m.obj:1: error: 'nan' is not a finite number"},
        {"v 0,5 1 1", "m.obj:1: error: '0,5' has a comma"},
        {TRIANGLE, "m.obj: error: the file has no faces"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        assert_null(try_obj(cases[i][0], NULL));
        assert_contains(heard(), cases[i][1]);
    }
}

static void a_damaged_line_costs_only_itself(void **state) {
    const char *const cases[][2] = {
        {"f 1//1 2//1 3//1", "m.obj:4: warning: there is no normal 1"},
        {"vn nan nan nan\nf 1//1 2//1 3//1", "m.obj:4: warning: 'nan' is not a finite"},
        {"vn 0 1 1.#QNAN\nf 1//1 2//1 3//1", "'1.#QNAN' is not a finite"},
        {"vt -nan(ind) 1\nf 1/1 2/1 3/1", "(0, 0) is used instead"},
        {"f 1/x 2 3", "m.obj:4: warning: 'x' is not a texture"},
        {"f 1 2 3\nf 1 2\nf 1 2 9\nf 0 1 2",
         "m.obj:5: warning: a face needs three corners, not 2, so the face is left out (3 lines "
         "are damaged in all)"},
        {"v 0 inf 0\nv 0 1 0\nf 1 2 4\nf 1 2 5", "m.obj:4: warning: 'inf' is not a finite"}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        const MkMesh *mesh = obj(text_of(TRIANGLE "%s", cases[i][0]));
        const char *said = heard();
        assert_contains(said, cases[i][1]);
        assert_lacks(strstr(said, "warning") + 1, "warning");
        assert_int_equal(mesh->hash, obj(TRIANGLE "f 1 2 3")->hash);
    }
    assert_int_equal(obj("f 1 2 3\n" TRIANGLE)->hash, obj(TRIANGLE "f 1 2 3")->hash);
}

/* Checks that the triangles cover the outline's area and no more, from any first corner. */
static void assert_cut_rightly(const vec2s *points, size_t count, size_t step) {
    for (size_t start = 0; start < count; start += step) {
        MkBuffer text = {0};
        double expected = 0;
        for (size_t i = 0; i < count; i++) {
            const vec2s a = points[(start + i) % count];
            const vec2s b = points[(start + i + 1) % count];
            expected += ((double)a.x * b.y - (double)b.x * a.y) / 2;
            mk_buffer_printf(&text, "v %.9g %.9g 0\n", a.x, a.y);
        }
        for (size_t i = 0; i < count; i++)
            mk_buffer_printf(&text, "%s %zu", i == 0 ? "f" : "", i + 1);
        const MkMesh *mesh = obj(until_the_end(text.data, free));
        double area = 0;
        for (size_t i = 0; i < mesh->index_count; i += 3)
            area += fabsf(face_normal(mesh, i).z) / 2;
        assert_near(area, fabs(expected), fabs(expected) * 1e-4);
    }
}

static void repeated_corners_spikes_and_holes_are_cut_rightly(void **state) {
    const vec2s repeated[] = {{{0, 0}}, {{3, 1}}, {{3, 1}}, {{6, 0}}, {{3, 5}}, {{0, 0}}};
    const vec2s spiked[] = {{{0, 0}}, {{4, 0}}, {{4, 2}}, {{9, 2}}, {{4, 2}}, {{4, 4}}, {{0, 4}}};
    const vec2s holed[] = {{{0, 0}}, {{6, 0}}, {{6, 6}}, {{0, 6}}, {{0, 0}},
                           {{2, 2}}, {{2, 4}}, {{4, 4}}, {{4, 2}}, {{2, 2}}};
    assert_cut_rightly(repeated, MK_COUNT(repeated), 1);
    assert_cut_rightly(spiked, MK_COUNT(spiked), 1);
    assert_cut_rightly(holed, MK_COUNT(holed), 1);
}

static void a_long_spiral_is_cut_rightly(void **state) {
    enum { SIDE = 600 };
    vec2s points[2 * SIDE];
    for (int i = 0; i < SIDE; i++) {
        const float angle = (float)i / 20;
        const vec2s direction = {{cosf(angle), sinf(angle)}};
        points[i] = glms_vec2_scale(direction, 5 + angle);
        points[2 * SIDE - 1 - i] = glms_vec2_scale(direction, 2 + angle);
    }
    assert_cut_rightly(points, MK_COUNT(points), 500);
}

static float width_of(const char *id, const char *options) {
    put_puppet("d/p.lua", text_of("part('%s', 'x')", id));
    return load("d/p.lua", options)->rig->parts[0].mesh->bounds.max.x;
}

static void put_triangle(const char *path, const char *object, int width) {
    put(path, text_of("o other\n" TRIANGLE "f 1 2 3\no %s\nv 0 0 0\nv %d 0 0\nv 0 1 0\nf 4 5 6\n",
                      object, width));
}

static void meshes_are_looked_up_in_order(void **state) {
    put("d/unrelated.obj", "f broken");
    assert_near(width_of("cube", ""), 0.5, 0);
    put_triangle("d/Assets/parts.obj", "cube", 2);
    assert_near(width_of("cube", ""), 2, 0);
    assert_near(width_of("other", ""), 1, 0);
    put_triangle("d/obj/cube.obj", "a", 7);
    assert_near(width_of("cube", ""), 7, 0);
    put_triangle("d/Assets/obj/cube.OBJ", "a", 3);
    assert_near(width_of("cube", ""), 3, 0);
    put_triangle("d/Assets/cube.obj", "a", 4);
    assert_near(width_of("cube", ""), 4, 0);
    put_triangle("d/cube.obj", "a", 5);
    assert_near(width_of("cube", ""), 5, 0);
    put_triangle("extra/cube.obj", "a", 6);
    assert_near(width_of("cube", "--mesh-path extra"), 6, 0);
}

static void an_id_may_be_written_as_on_windows(void **state) {
    put_triangle("d/parts/fin.obj", "a", 2);
    assert_near(width_of("parts\\\\fin", ""), 2, 0);
    assert_near(width_of("Parts\\\\FIN", ""), 2, 0);
    put_triangle("fin.obj", "a", 2);
    put_puppet("d/p.lua", "part('..\\\\fin', 'x')");
    assert_contains(run(2, "manikin inspect d/p.lua").err, "lies outside");
}

static void an_objects_name_may_hold_a_hash_or_have_a_comment(void **state) {
    put_triangle("d/a.obj", "Box #1", 2);
    put_triangle("d/b.obj", "Box #2", 3);
    put_triangle("d/c.obj", "lid # the top", 4);
    assert_near(width_of("Box #2", ""), 3, 0);
    assert_near(width_of("Box", ""), 2, 0);
    assert_near(width_of("lid", ""), 4, 0);
}

static void a_file_is_parsed_once_for_all_its_objects(void **state) {
    put("kit.obj", "vn nan 0 0\n" TRIANGLE "o a\nf 1 2 3\no b\nf 3 2 1\no a\nf 2 3 1\n");
    put_puppet("p.lua", "part('a', 'a') part('b', 'b')");
    assert_lacks(strstr(run(0, "manikin inspect p.lua").err, "warning") + 1, "warning");
    assert_int_equal(load("p.lua", "")->rig->parts[0].mesh->index_count, 6);
}

static void each_name_is_suggested_once(void **state) {
    put_triangle("cube.obj", "cube", 1);
    put_triangle("jug.obj", "jug", 1);
    put_puppet("p.lua", "part('xxxxxxxx', 'x')");
    assert_contains(run(2, "manikin inspect p.lua").err, "billboard, other, jug\n");
}

static void a_cached_mesh_with_a_wild_index_is_not_used(void **state) {
    const MkCacheEntry entry = {mk_path("copy"), 1};
    MkObjMesh mesh = {.mesh = try_obj(TRIANGLE "f 1 2 3", NULL)};
    MkArena arena = {0};
    MkNameArray libraries = {0};
    mk_array_push(&mesh.uses, (MkMaterialUse){0, "paint"});
    for (size_t vertices = 3; vertices >= 2; vertices--) {
        MkObjMesh loaded = {0};
        mesh.mesh->vertex_count = vertices;
        mk_obj_store_mesh(&entry, &mesh, &libraries);
        assert_int_equal(mk_obj_load_stored_mesh(&entry, &loaded, &libraries, &arena),
                         vertices == 3);
        mk_obj_mesh_free(&loaded);
    }
    mk_obj_mesh_free(&mesh);
    mk_arena_free(&arena);
}

static bool counts_as_built_in(double radius) {
    const MkMesh *sphere = primitive(MK_PRIMITIVE_SPHERE);
    MkBuffer text = {0};
    for (size_t i = 0; i < sphere->index_count; i++) {
        const vec3s at = corner(sphere, i)->position;
        mk_buffer_printf(&text, "v %f %f %f\nvn %.4f %.4f %.4f\n%s", at.x * radius, at.y * radius,
                         at.z * radius, at.x, at.y, at.z,
                         i % 3 == 2 ? "f -3//-3 -2//-2 -1//-1\n" : "");
    }
    put("sphere.obj", until_the_end(text.data, free));
    return load_body("ball('b')", "")->rig->parts[0].mesh->is_sphere;
}

static void a_file_of_the_unit_sphere_counts_as_built_in(void **state) {
    assert_true(counts_as_built_in(1));
    assert_false(counts_as_built_in(1.01));
}

RUN_TESTS(TEST(primitives_enclose_their_volumes_and_face_outwards),
          TEST(every_index_form_gives_the_same_triangle), TEST(a_concave_polygon_is_not_overfilled),
          TEST(missing_normals_are_flat_or_smooth_by_group), TEST(a_broken_obj_names_its_line),
          TEST(a_damaged_line_costs_only_itself),
          TEST(repeated_corners_spikes_and_holes_are_cut_rightly),
          TEST(a_long_spiral_is_cut_rightly), TEST(an_id_may_be_written_as_on_windows),
          TEST(an_objects_name_may_hold_a_hash_or_have_a_comment),
          TEST(a_file_is_parsed_once_for_all_its_objects), TEST(each_name_is_suggested_once),
          TEST(a_cached_mesh_with_a_wild_index_is_not_used), TEST(meshes_are_looked_up_in_order),
          TEST(a_file_of_the_unit_sphere_counts_as_built_in))
