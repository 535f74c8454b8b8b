/* STL and OBJ files as puppets. */
#include "support/support.h"

#define FACET(x)                                                                                   \
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex " x                                      \
    " 0 0\nvertex 0 2 0\nendloop\nendfacet\n"

static const char *part_keys(const char *path) {
    run(0, "manikin inspect %s --json >parts.json", path);
    return jq("[[.parts[].key], .joints]", "parts.json");
}

static void put_binary_stl(const char *path, uint32_t count, float x) {
    char file[134] = "solid, as some exporters start a binary header";
    memcpy(file + 80, &count, sizeof count);
    memcpy(file + 96, (float[]){0, 0, 0, x, 0, 0, 0, 2, 0}, 36);
    put_bytes(path, file, sizeof file);
}

static void binary_and_text_stl_give_the_same_visible_picture(void **state) {
    put_binary_stl("binary.STL", 1, 2);
    put("text.stl", "solid\n" FACET("2") "endsolid");
    run(0, "tr a-z A-Z <text.stl | sed 's/$/\\r/; s/0 0 0\\r/0 0 0e0\\r/' >capitals.stl");
    const MkImage *picture = paint("binary.STL", FLAT_VIEW);
    assert_near(count_covered(picture), 800, 40);
    assert_true(mk_image_color(picture, 55, 45).b > 128);
    assert_int_equal(count_different(picture, paint("text.stl", FLAT_VIEW), 0), 0);
    assert_int_equal(count_different(picture, paint("capitals.stl", FLAT_VIEW), 0), 0);
    assert_string_equal(part_keys("binary.STL"), "[[\"binary\"],[]]");
}

static void each_solid_is_a_part(void **state) {
    put("m.stl", "solid left arm\n" FACET("1") "endsolid left arm\nsolid empty\nendsolid\n"
                                               "solid leg\n" FACET("-1") "endsolid\n");
    assert_string_equal(part_keys("m.stl"), "[[\"left arm\",\"leg\"],[]]");
}

static void damaged_stl_is_refused_with_its_cause(void **state) {
    put_binary_stl("count.stl", UINT32_MAX, 1);
    put_binary_stl("nan.stl", 1, NAN);
    put("cut.stl", "solid\n" FACET("1"));
    put("comma.stl", "solid\n" FACET("1,5") "endsolid\n");
    put("none.stl", "solid\nendsolid\n");
    assert_contains(run(2, "manikin inspect count.stl").err, "counts 4294967295 triangles");
    assert_contains(run(2, "manikin inspect nan.stl").err, "triangle 1 has a number that is not");
    assert_contains(run(2, "manikin inspect cut.stl").err, "cut short");
    assert_contains(run(2, "manikin inspect comma.stl").err, "comma.stl:5: error: there is '1,5'");
    assert_contains(run(2, "manikin inspect none.stl").err, "no triangles");
}

#define CORNERS "v 0 0 0\nv 2 0 0\nv 0 2 0\nv -2 0 0\n"

static void objects_or_else_groups_are_parts(void **state) {
    put("o.obj", CORNERS "o a\ng x\nf 1 2 3\no b\ng y\nf 1 3 4\no a\nf 1 2 3\no unused\n");
    put("g.obj", CORNERS "o all\ng x\nf 1 2 3\ng y\nf 1 3 4\n");
    put("plain.obj", CORNERS "f 1 2 3\n");
    assert_string_equal(part_keys("o.obj"), "[[\"a\",\"b\"],[]]");
    assert_string_equal(part_keys("g.obj"), "[[\"x\",\"y\"],[]]");
    assert_string_equal(part_keys("plain.obj"), "[[\"plain\"],[]]");
    assert_string_equal(run(0, "manikin inspect plain.obj --strict").err, "");
}

static void obj_faces_have_their_material_or_a_visible_one(void **state) {
    put("m.obj", "mtllib looks.mtl\n" CORNERS "f 1 2 3\nusemtl red\nf 1 3 4\n");
    put("looks.mtl", "newmtl red\nKd 1 0 0\nKs 0 0 0\n");
    const MkImage *picture = paint("m.obj", FLAT_VIEW);
    assert_true(mk_image_color(picture, 55, 45).b > 128);
    assert_true(mk_image_color(picture, 45, 45).r > 128);
    assert_true(mk_image_color(picture, 45, 45).b < 32);
}

RUN_TESTS(TEST(binary_and_text_stl_give_the_same_visible_picture), TEST(each_solid_is_a_part),
          TEST(damaged_stl_is_refused_with_its_cause), TEST(objects_or_else_groups_are_parts),
          TEST(obj_faces_have_their_material_or_a_visible_one))
