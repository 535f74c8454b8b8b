/* MTL files as exporters write them: their statements, their maps and the names of their files. */
#include "support/support.h"

/* A square of side 4 that faces the eye. */
#define CORNERS "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define FACE "f 1/1 2/2 3/3 4/4\n"
#define SCRIPT                                                                                     \
    "local sun = gr.sunlight('sun', {1, 1, 1}) sun:rotate('x', 90) root:add_child(sun) "           \
    "gr.ambient({0, 0, 0}) root:add_child(gr.mesh('card', 'card'))"

static void put_card(const char *header) {
    put("card.obj", text_of("%s\n" CORNERS FACE, header));
    put_puppet("p.lua", SCRIPT);
}

static void put_material(const char *statements) {
    put_card("mtllib m.mtl\nusemtl paint");
    put("m.mtl", text_of("newmtl paint\n%s\n", statements));
}

static const MkImage *paint_material(const char *statements) {
    put_material(statements);
    return paint("p.lua", FLAT_VIEW);
}

static const char *messages(void) {
    return run(0, "manikin inspect p.lua").err;
}

static MkMaterial loaded_material(void) {
    return load("p.lua", "")->rig->parts[0].mesh->submeshes[0].material;
}

static void put_halves(const char *path, const char *left, const char *right) {
    run(0, "convert 'xc:%s' 'xc:%s' +append -scale 64x64! '%s'", left, right, path);
}

static void assert_reds(const MkImage *image, int left, int right) {
    assert_near(mk_image_color(image, 25, 50).r, left, 1);
    assert_near(mk_image_color(image, 75, 50).r, right, 1);
}

static void a_map_is_shifted_scaled_and_clamped(void **state) {
    put_halves("h.png", "red", "blue");
    assert_reds(paint_material("map_Kd h.png"), 255, 0);
    assert_reds(paint_material("map_Kd -o 0.5 h.png"), 0, 255);
    assert_reds(paint_material("map_Kd -s 0.4 1 1 -o 0.55 0 0 h.png"), 0, 0);
    assert_reds(paint_material("map_Kd -o 0.5 -clamp on h.png"), 0, 0);
    assert_string_equal(messages(), "");
}

static void a_mask_cuts_holes_or_blends(void **state) {
    put_halves("grey.png", "black", "white");
    put_halves("alpha.png", "none", "black");
    put_halves("soft.png", "#404040", "white");
    put_halves("color.png", "red", "lime");
    put_halves("glass.png", "#ff000040", "red");
    assert_reds(paint_material("map_d grey.png"), 0, 255);
    assert_reds(paint_material("d 0\nmap_d alpha.png"), 0, 255);
    assert_reds(paint_material("map_d soft.png"), 64, 255);
    assert_reds(paint_material("map_d -imfchan r color.png"), 255, 0);
    assert_reds(paint_material("map_Kd glass.png\nmap_d glass.png"), 64, 255);
    assert_reds(paint_material("map_Kd color.png\nmap_d -o 0.5 grey.png"), 255, 0);
    const MkImage *ids = paint("p.lua", FLAT_VIEW "--pass id");
    assert_int_equal(mk_image_id(ids, 25, 50), 1);
    assert_int_equal(mk_image_id(ids, 75, 50), 0);
}

static void a_joint_is_visible_through_a_mask(void **state) {
    put_halves("grey.png", "black", "white");
    put_material("map_d -o 0.5 grey.png");
    put_puppet("p.lua", "joint('holder'):add_child(gr.mesh('card', 'card')) "
                        "joint('hidden'):translate(-1, 0, -2) joint('seen'):translate(1, 0, -2)");
    put("camera.json", FLAT_CAMERA);
    run(0, "manikin render p.lua --camera camera.json --size 100x100 --keypoints k.json");
    assert_string_equal(jq(".[1:3] | map(.visible)", "k.json"), "[false,true]");
}

static void a_glow_map_is_not_tinted_by_the_colour_map(void **state) {
    put_halves("glow.png", "black", "white");
    put_halves("blue.png", "blue", "blue");
    assert_reds(paint_material("Ke 0.4 0 0\nmap_Kd blue.png\nmap_Ke glow.png"), 0, 102);
    assert_reds(paint_material("Kd 0 0 0\nmap_Ke glow.png"), 0, 255);
}

static void each_map_and_option_changes_the_materials_hash(void **state) {
    const char *const materials[] = {"map_Kd h.png",
                                     "map_Kd -o 0.5 h.png",
                                     "map_Kd -clamp on h.png",
                                     "map_Kd h.png\nmap_d -imfchan r h.png",
                                     "map_Kd h.png\nmap_d -imfchan b h.png",
                                     "Ke 1 1 1\nmap_Ke h.png",
                                     "Ke 1 1 1\nmap_Ke -s 2 h.png"};
    uint64_t hashes[MK_COUNT(materials)];
    put_halves("h.png", "red", "blue");
    for (size_t i = 0; i < MK_COUNT(materials); i++) {
        put_material(materials[i]);
        hashes[i] = mk_part_material_hash(load("p.lua", "")->rig, 0);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    }
}

static void a_rough_material_has_a_dim_highlight(void **state) {
    put_material("Ks 0.6 0.6 0.6\nNs 0");
    assert_vec3(loaded_material().ks, 0.1, 0.1, 0.1);
    put_material("Ns 5\nKs 0.6");
    assert_vec3(loaded_material().ks, 0.6, 0.6, 0.6);
    put_material("illum 1\nKs 0.6");
    assert_vec3(loaded_material().ks, 0, 0, 0);
}

static void odd_values_are_mended_with_a_word(void **state) {
    const struct {
        const char *statements, *message;
        int red;
    } cases[] = {{"Tr 1", "m.mtl:2: note: 'Tr 1'", 255},
                 {"d 0", "faces are not drawn", 0},
                 {"Kd 102 0 0", "read as 0 to 255", 102},
                 {"Kd nan nan nan", "m.mtl:2: warning: Kd needs", 255},
                 {"Kd 0.4\nmap_Kd m.mtl", "m.mtl:3: warning: the material 'paint' is drawn", 102},
                 {"map_d gone.png", "note: the material 'paint' is drawn without its map_d", 255},
                 {"Kd 0.4\nnewmtl paint\nKd 1", "already a material 'paint'", 102}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        assert_reds(paint_material(cases[i].statements), cases[i].red, cases[i].red);
        assert_contains(messages(), cases[i].message);
    }
}

static void what_is_not_applied_is_named_once(void **state) {
    put_halves("h.png", "red", "blue");
    put_material("Ns 250\nKa 1 1 1\nKd 0.8 0.8 0.8\nKe 0 0 0\nNi 1.45\nTf 1 1 1\nd 1\nillum 2");
    assert_string_equal(messages(), "");
    put_material("bump h.png\nbump h.png\nmap_Kd -mm 0.2 1 -blendu on -texres 8 h.png\nillum 5");
    assert_contains(run(0, "manikin inspect p.lua --strict").err,
                    "m.mtl:2: note: Manikin does not apply 'bump', '-mm', '-texres', 'illum'\n");
}

static void a_name_may_hold_a_hash_or_have_a_comment(void **state) {
    const char *const uses[] = {"Material #26", "dim", "dim # the second", "plain\t# third"};
    put("m.mtl", "newmtl Material #25\nnewmtl Material #26\nKd 0.4\nnewmtl dim # a remark\nKd "
                 "0.4\nnewmtl plain\nKd 0.4 # grey\n");
    for (size_t i = 0; i < MK_COUNT(uses); i++) {
        put_card(text_of("mtllib m.mtl # looks\nusemtl %s", uses[i]));
        assert_near(loaded_material().kd.x, 0.4, 1e-6);
    }
    put_card("mtllib m.mtl\nusemtl Material #27");
    assert_contains(messages(), "no material 'Material #27'");
}

static void files_are_found_as_they_were_on_windows(void **state) {
    const char *const names[][2] = {{"Old Looks/m.mtl", "maps/skin #1.png"},
                                    {"\".\\old looks\\M.MTL\"", "\"MAPS\\\\Skin #1.PNG\" # skin"},
                                    {"E:\\Art\\Old Looks\\m.mtl", "E:\\Art\\maps\\skin #1.png"}};
    run(0, "mkdir -p 'Old Looks/maps' maps");
    put_halves("Old Looks/maps/skin #1.png", "red", "blue");
    put_halves("maps/skin #1.png", "blue", "red");
    for (size_t i = 0; i < MK_COUNT(names); i++) {
        put_card(text_of("mtllib %s\nusemtl paint", names[i][0]));
        put("Old Looks/m.mtl", text_of("newmtl paint\nmap_Kd %s\n", names[i][1]));
        assert_reds(paint("p.lua", FLAT_VIEW), 255, 0);
        assert_string_equal(messages(), "");
    }
}

static void no_spelling_leads_out_of_the_folders(void **state) {
    const char *const names[] = {"..\\secret.png", "LINK.png", "../SECRET.png"};
    put_halves("secret.png", "red", "blue");
    for (size_t i = 0; i < MK_COUNT(names); i++) {
        put_material(text_of("map_Kd %s", names[i]));
        run(0, "mkdir -p in && mv p.lua card.obj m.mtl in && ln -sf ../secret.png in/link.png");
        assert_contains(run(2, "manikin inspect in/p.lua --strict").err,
                        i < 2 ? "lies outside" : "there is no texture");
    }
}

static void a_mesh_is_never_black_without_a_word(void **state) {
    put_card("usemtl paint");
    assert_contains(messages(), "names no MTL file");
    put("two.mtl", "newmtl a\nnewmtl b\n");
    put_card("mtllib two.mtl");
    assert_contains(messages(), "no usemtl line");
    put("card.mtl", "newmtl paint\nKd 0.4\n");
    const char *const headers[] = {"usemtl paint", "mtllib card.mtl",
                                   "mtllib old.mtl\nusemtl paint"};
    for (size_t i = 0; i < MK_COUNT(headers); i++) {
        put_card(headers[i]);
        assert_near(loaded_material().kd.x, 0.4, 1e-6);
    }
}

static void the_first_of_many_libraries_that_has_a_material_gives_it(void **state) {
    const char *header = "usemtl m7";
    for (int i = 0; i < 12; i++) {
        put(text_of("%d.mtl", i), text_of("newmtl m%d\nKd 0.%d\nnewmtl m%d\n", i + 1, i, i));
        header = text_of("%s\nmtllib %d.mtl", header, i);
    }
    put_card(header);
    assert_near(loaded_material().kd.x, 0.6, 1e-6);
}

static void a_negative_colour_is_named(void **state) {
    put_material("Kd -1 -1 -1");
    assert_contains(messages(), "m.mtl:2: warning: Kd needs numbers from 0 to 1");
    assert_near(loaded_material().kd.x, 1, 0);
}

RUN_TESTS(TEST(a_negative_colour_is_named), TEST(a_map_is_shifted_scaled_and_clamped),
          TEST(a_mask_cuts_holes_or_blends), TEST(a_joint_is_visible_through_a_mask),
          TEST(a_glow_map_is_not_tinted_by_the_colour_map),
          TEST(each_map_and_option_changes_the_materials_hash),
          TEST(a_rough_material_has_a_dim_highlight), TEST(odd_values_are_mended_with_a_word),
          TEST(what_is_not_applied_is_named_once), TEST(a_name_may_hold_a_hash_or_have_a_comment),
          TEST(files_are_found_as_they_were_on_windows), TEST(no_spelling_leads_out_of_the_folders),
          TEST(a_mesh_is_never_black_without_a_word),
          TEST(the_first_of_many_libraries_that_has_a_material_gives_it))
