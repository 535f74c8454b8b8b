/* Textures, MTL files, emission, lights and transparency. */
#include "support/support.h"

/* `glowing` shows its colour or texture as it is, and `card` is a square of side 4 that faces the
 * eye. */
#define HELPERS                                                                                    \
    "local function glowing(color, ...) local m = gr.material({0, 0, 0}, {0, 0, 0}, 1) "           \
    "m:set_emission(color or {1, 1, 1}) "                                                          \
    "if ... then m:set_texture(...) end return m end "                                             \
    "local function card(material, z, parent) local p = part('plane', 'card', parent) "            \
    "p:set_material(material) p:rotate('x', 90) "                                                  \
    "p:scale(4, 4, 1) p:translate(0, 0, z or 0) return p end "

/* Red and green above, blue and white below. */
static void put_quarters(const char *path) {
    run(0,
        "convert \\( xc:red xc:lime +append \\) \\( xc:blue xc:white +append \\) -append -scale "
        "64x64 -alpha opaque -quality 100 %s",
        path);
}

static void assert_quarters(const MkImage *image) {
    assert_pixel(image, 35, 35, 255, 0, 0);
    assert_pixel(image, 65, 35, 0, 255, 0);
    assert_pixel(image, 35, 65, 0, 0, 255);
    assert_pixel(image, 65, 65, 255, 255, 255);
}

static void a_texture_is_upright_in_any_ordinary_format(void **state) {
    const char *const files[][2] = {{"PNG8:a.png", "a.png"},
                                    {"PNG48:b.png", "b.png"},
                                    {"-interlace PNG PNG32:c.PNG", "c.PNG"},
                                    {"'my map.jpg'", "my map.jpg"},
                                    {"-interlace JPEG Assets/e.jpeg", "e.jpeg"},
                                    {"-orient TopLeft f.tga", "f.tga"},
                                    {"-orient TopLeft -compress RLE g.tga", "g.tga"},
                                    {"BMP3:h.bmp", "h.bmp"},
                                    {"i.gif", "I.GIF"},
                                    {"-depth 8 j.ppm", "j.ppm"},
                                    {"-depth 4 k.ppm", "k.ppm"},
                                    {"-depth 8 -type TrueColor l.psd", "l.psd"},
                                    {"m.hdr", "m.hdr"}};
    run(0, "mkdir Assets");
    for (size_t i = 0; i < MK_COUNT(files); i++) {
        put_quarters(files[i][0]);
        assert_quarters(
            paint_body(text_of(HELPERS "card(glowing(nil, '%s'))", files[i][1]), FLAT_VIEW));
    }
}

static void an_edge_shows_nothing_of_the_opposite_one(void **state) {
    put_quarters("q.png");
    run(0, "convert q.png -scale 4x4 q.png");
    const MkImage *image = paint_body(HELPERS "card(glowing(nil, 'q.png'))", FLAT_VIEW);
    assert_pixel(image, 10, 10, 255, 0, 0);
    assert_pixel(image, 10, 89, 0, 0, 255);
}

static void a_texture_repeats_and_is_mipmapped(void **state) {
    put_quarters("q.png");
    const MkImage *twice = paint_body(HELPERS "card(glowing(nil, 'q.png', 2, 1))", FLAT_VIEW);
    assert_pixel(twice, 40, 30, 0, 255, 0);
    assert_pixel(twice, 60, 30, 255, 0, 0);
    assert_pixel(twice, 60, 70, 0, 0, 255);
    const MkImage *tiny = paint_body(HELPERS "card(glowing(nil, 'q.png', 997))", FLAT_VIEW);
    for (int x = 20; x < 80; x++)
        assert_pixel(tiny, x, x, 128, 128, 128);
}

static void exact_and_mesh_spheres_carry_the_same_map(void **state) {
    put_quarters("q.png");
    for (int turn = 0; turn <= 180; turn += 180) {
        const char *body = text_of(HELPERS "local b = ball('b') b:set_material(glowing(nil, "
                                           "'q.png')) b:scale(2, 2, 2) b:rotate('y', %d)",
                                   turn);
        const MkImage *exact = paint_body(body, FLAT_VIEW "--spheres exact");
        assert_int_in_range(
            count_different(exact, paint_body(body, FLAT_VIEW "--spheres mesh"), 40), 0,
            60); /* of the outline */
        if (turn == 0)
            assert_quarters(exact);
        else /* a seam that took the smallest mipmap would be grey */
            for (int x = 48; x < 52; x++)
                assert_int_in_range(mk_image_color(exact, x, 30).b, 0, 2);
    }
}

static void a_bad_texture_names_the_scripts_line(void **state) {
    put_quarters("good.png");
    run(0, "head -c 90 good.png >cut.png; echo hello >text.png; convert -size 8193x1 xc:red "
           "wide.png; convert xc:red -depth 16 deep.ppm; mkdir in; cp *.p* in; ln -s ../good.png "
           "in/link.png");
    const char *const cases[][2] = {{"god.png", "did you mean 'good.png'?"},
                                    {"cut.png", "is damaged"},
                                    {"text.png", "is not a PNG, JPEG, TGA"},
                                    {"wide.png", "is 8193x1"},
                                    {"deep.ppm", "of 16 bits"},
                                    {"../good.png", "lies outside"},
                                    {"link.png", "lies outside"}};
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        put_puppet("in/p.lua", text_of("ball('b')\n\nwhite:set_texture('%s')", cases[i][0]));
        const char *said = run(2, "manikin render in/p.lua").err;
        assert_contains(said, "in/p.lua:3: error: ");
        assert_contains(said, cases[i][1]);
        assert_false(exists("p.png"));
    }
}

static void a_texture_that_is_cut_short_is_refused(void **state) {
    const char *const files[] = {"a.jpg", "a.tga", "a.bmp", "a.gif", "a.ppm", "a.psd", "a.hdr"};
    for (size_t i = 0; i < MK_COUNT(files); i++) {
        put_puppet("p.lua", text_of("ball('b') white:set_texture('%s')", files[i]));
        run(0, "convert -size 40x40 -seed 1 plasma: -depth 8 %s && manikin inspect p.lua",
            files[i]);
        assert_contains(
            run(2, "truncate -s -200 %s; timeout 20 manikin inspect p.lua", files[i]).err,
            "cut short");
    }
}

static void a_texture_too_large_for_the_driver_is_scaled_down(void **state) {
    put_quarters("q.png");
    put_puppet("p.lua", HELPERS "card(glowing(nil, 'q.png'))");
    put("camera.json", FLAT_CAMERA);
    const Run ran = run(0, "ln -s \"$FAULTY_EGL_LIBRARY\" libEGL.so.1; FAULTY_TEXTURE_SIDE=20 "
                           "LD_LIBRARY_PATH=$PWD manikin render p.lua --backend egl --size 100x100 "
                           "--camera camera.json");
    assert_contains(ran.err, "64x64 is scaled down");
    assert_quarters(read_png("p.png"));
}

static void a_file_is_loaded_once_for_all_actors(void **state) {
    put_quarters("q.png");
    put("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    put_puppet("a.lua", "part('t', 'p') white:set_texture('q.png')");
    put_puppet("b.lua", "part('t', 'p') white:set_texture('./q.png')");
    put_json("s.json", "{'actors': {'A': {'puppet': 'a.lua'}, 'B': {'puppet': 'b.lua'}}}");
    const MkWorld *world = load("s.json", "")->world;
    const MkRig *a = world->actors[0].puppet->rig;
    const MkRig *b = world->actors[1].puppet->rig;
    assert_ptr_not_equal(a, b);
    assert_ptr_equal(a->parts[0].mesh, b->parts[0].mesh);
    assert_ptr_equal(mk_part_material(a, 0).finish->maps[MK_MAP_COLOR].texture,
                     mk_part_material(b, 0).finish->maps[MK_MAP_COLOR].texture);
    assert_int_equal(world->asset_cache.texture_count, 1);
}

/* Two squares, side by side. */
#define PANELS                                                                                     \
    "mtllib my panels.mtl\nv -2 -2 0\nv 0 -2 0\nv 0 2 0\nv -2 2 0\nv 2 -2 0\nv 2 2 0\nvt 0 0\nvt " \
    "1 0\nvt 1 1\nvt 0 1\n"                                                                        \
    "usemtl plain\nf 1 2 3 4\nusemtl mapped\nf 2/1 5/2 6/3 3/4\n"
#define HEADLIGHT                                                                                  \
    "local sun = gr.sunlight('sun', {1, 1, 1}) sun:rotate('x', 90) root:add_child(sun) "           \
    "gr.ambient({0, 0, 0}) "

static void an_obj_takes_its_mtl_unless_it_has_a_material(void **state) {
    put_quarters("q.png");
    put("panels.obj", PANELS);
    put("my panels.mtl", "newmtl plain\r\nKd 0.2 0.4 0.6\r\nKe 0.2 0 0\r\nillum 2\r\nnewmtl "
                         "mapped\r\nmap_Kd -bm 1 C:\\Users\\me\\q.png\r\n");
    const MkImage *dressed =
        paint_body(HEADLIGHT "root:add_child(gr.mesh('panels', 'p'))", FLAT_VIEW);
    assert_pixel(dressed, 30, 50, 102, 102, 153);
    assert_pixel(dressed, 60, 30, 255, 0, 0);
    assert_pixel(dressed, 80, 70, 255, 255, 255);
    assert_pixel(paint_body(HEADLIGHT "part('panels', 'p')", FLAT_VIEW), 60, 30, 255, 255, 255);
}

static void mtl_files_may_be_as_other_exporters_write_them(void **state) {
    put_quarters("'My q.png'");
    put("panels.obj", text_of("mtllib a.mtl  b.mtl\n%s", strchr(PANELS, '\n')));
    put("a.mtl", "newmtl plain # left\nKd xyz 0.2 0.4 0.6\nNs nan\nd -halo 1\nTr 1\n");
    put("b.mtl", "newmtl mapped\nKa spectral a.rfl\nmap_Kd -o 0 0 0 \"My q.png\" # right\n");
    const MkImage *image =
        paint_body(HEADLIGHT "root:add_child(gr.mesh('panels', 'p'))", FLAT_VIEW);
    assert_string_equal(run(0, "manikin inspect p.lua").err, "");
    assert_pixel(image, 30, 50, 51, 102, 153);
    assert_pixel(image, 60, 30, 255, 0, 0);
    assert_lacks(run(1, "manikin lint p.lua 2>&1").out, "material");
}

static void an_actor_changes_only_what_it_names_of_an_mtl(void **state) {
    put_quarters("q.png");
    put("panels.obj", PANELS);
    put("my panels.mtl", "newmtl plain\nKd 0.2 0.4 0.6\nnewmtl mapped\nmap_Kd q.png\n");
    put_puppet("p.lua", HEADLIGHT "root:add_child(gr.mesh('panels', 'p'))");
    put_json("s.json",
             "{'actors': {'A': {'puppet': 'p.lua', 'materials': {'p': {'opacity': 0.5}}}}}");
    const MkImage *image = paint("s.json", FLAT_VIEW);
    assert_pixel(image, 30, 50, 26, 51, 77);
    assert_pixel(image, 60, 30, 128, 0, 0);
}

static void a_suite_names_the_texture_or_light_that_changed(void **state) {
    put_quarters("q.png");
    put_puppet("p.lua", HELPERS HEADLIGHT "card(white) white:set_texture('q.png')");
    put_json(
        "g/suite.json",
        "{'cases': [{'name': 'a', 'puppet': '../p.lua', 'size': '64x48', 'camera': 'front'}]}");
    run(0, "manikin test g --update && convert q.png -flip q.png && sed -i 's/({0, 0, 0})/({0, 0, "
           "1})/' p.lua");
    const char *said = run(1, "manikin test g").out;
    assert_contains(said, "card.texture was #");
    assert_contains(said, "ambient was [0, 0, 0], is [0, 0, 1]");
}

static void faults_of_an_mtl_file_are_placed(void **state) {
    put("panels.obj", PANELS);
    put_puppet("p.lua", "\nroot:add_child(gr.mesh('panels', 'p'))");
    assert_contains(run(0, "manikin inspect p.lua --strict").err, "'my panels.mtl' is not there");
    put("my panels.mtl", "newmtl plain\nKd 0,2 0,4 0,6\n");
    assert_contains(run(2, "manikin inspect p.lua").err, "my panels.mtl:2: error: Kd needs");
    put("my panels.mtl", "newmtl mapped\n\nmap_Kd gone.png\n");
    const char *said = run(0, "manikin inspect p.lua").err;
    assert_contains(said, "my panels.mtl:3: warning: the material 'mapped' is drawn without its");
    assert_contains(said, "there is no texture 'gone.png'");
    put("my panels.mtl", "newmtl plain\n");
    assert_contains(run(0, "manikin inspect p.lua").err, "have no material 'mapped'");
    put("my panels.mtl", "");
    assert_contains(run(0, "manikin inspect p.lua").err, "MTL file has no materials");
    put("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    put_quarters("q.png");
    put_puppet("p.lua", "part('bare', 'p') white:set_texture('q.png')");
    assert_contains(run(0, "manikin inspect p.lua").err,
                    "p.lua:1: warning: the mesh 'bare' has no texture coordinates");
}

/* Light adds up linearly, and the picture holds its square root. */
static void placed_lights_replace_the_looks(void **state) {
    const char *const looks[] = {FLAT_VIEW, FLAT_VIEW "--look studio"};
    for (size_t i = 0; i < MK_COUNT(looks); i++) {
        const MkImage *slanted =
            paint_body(HELPERS "card(white) gr.ambient({0, 0.14, 0}) local sun = gr.sunlight('s', "
                               "{1, 1, 0}) sun:rotate('x', 30) root:add_child(sun)",
                       looks[i]);
        assert_pixel(slanted, 50, 50, 255 * sqrt(0.5), 255 * 0.8, 0);
        const MkImage *lamp =
            paint_body(HELPERS "card(white) gr.ambient({0, 0, 0}) local lamp = gr.light('l', {1, "
                               "1, 1}, 2) lamp:translate(1.025, -0.025, 1) root:add_child(lamp)",
                       looks[i]);
        assert_pixel(lamp, 70, 50, 191, 191, 191); /* 1 - 1/4 of the range, squared */
        assert_pixel(lamp, 30, 50, 0, 0, 0);
    }
    put_puppet("p.lua", "ball('b')\nlocal lamp = gr.light('l', {1, 1, 1}) for i = 1, 9 do "
                        "root:add_child(lamp) end");
    assert_contains(run(2, "manikin inspect p.lua").err,
                    "p.lua:2: error: there may be at most 8 lights");
}

static void every_pass_and_a_pick_see_through_a_cut_out(void **state) {
    run(0, "convert xc:red xc:none +append -scale 64x64! half.png");
    put_puppet("p.lua", HELPERS "card(glowing(nil, 'half.png'), 1, joint('leaf')) card(glowing({0, "
                                "0, 1}), 0, joint('wall'))");
    const MkImage *color = paint("p.lua", FLAT_VIEW);
    assert_pixel(color, 49, 50, 255, 0, 0); /* with no dark fringe */
    assert_pixel(color, 50, 50, 0, 0, 255);
    const MkImage *ids = paint("p.lua", FLAT_VIEW "--pass id");
    assert_int_equal(mk_image_id(ids, 49, 50), 1);
    assert_int_equal(mk_image_id(ids, 50, 50), 2);
    const MkImage *depth = paint("p.lua", FLAT_VIEW "--pass depth");
    assert_near(*(const float *)(const void *)mk_image_at(depth, 49, 50), 9, 1e-4);
    assert_near(*(const float *)(const void *)mk_image_at(depth, 50, 50), 10, 1e-4);
    put("l.events",
        FLAT_LOG "click 50 50\nexpect selected wall\nclick 49 50\nexpect selected leaf wall\n");
    run(0, "manikin replay p.lua l.events");
}

#define GLASS                                                                                      \
    HELPERS "local function glass(color, z) local m = glowing(color) m:set_opacity(0.5) card(m, "  \
            "z) end "

static void blended_parts_go_back_to_front_in_any_tree_order(void **state) {
    const char *const orders[] = {
        GLASS
        "glass({1, 0, 0}, 2) glass({0, 1, 0}, 1) card(glowing({0, 0, 1})) glass({1, 1, 1}, -1)",
        GLASS
        "glass({1, 1, 1}, -1) card(glowing({0, 0, 1})) glass({0, 1, 0}, 1) glass({1, 0, 0}, 2)"};
    for (size_t i = 0; i < MK_COUNT(orders); i++)
        assert_pixel(paint_body(orders[i], FLAT_VIEW), 50, 50, 128, 64, 64);
}

static void a_concave_part_blends_its_own_faces_in_order(void **state) {
    for (int azimuth = 0; azimuth < 360; azimuth += 90) {
        const char *view =
            text_of("--size 120x90 --look studio --aa 1 --elevation 8 --azimuth %d", azimuth);
        assert_int_in_range(
            count_different(paint_body("part('torus', 't') white:set_opacity(1)", view),
                            paint_body("part('torus', 't')", view), 2),
            0, 12);
    }
}

static void a_joint_is_visible_through_a_hole_and_not_through_a_billboard(void **state) {
    run(0, "convert xc:red xc:none +append -scale 64x64! half.png");
    put_puppet("p.lua",
               HELPERS "card(glowing(nil, 'half.png'), 3, joint('holder')) "
                       "joint('hidden'):translate(-1, 0, 0) joint('seen'):translate(1, 0, 0) "
                       "joint('behind'):translate(1, 1, 0) local b = part('billboard', 'b', "
                       "joint('other')) b:rotate('y', 90) b:translate(1.3, 1, 2)");
    put("camera.json", FLAT_CAMERA);
    run(0, "manikin render p.lua --camera camera.json --size 100x100 --keypoints k.json");
    assert_string_equal(jq(".[1:4] | map(.visible)", "k.json"), "[false,true,false]");
}

static void glass_on_nothing_has_straight_alpha(void **state) {
    const MkImage *image = paint_body(GLASS "glass({1, 0, 0}, 2) glass({0, 1, 0}, 1)",
                                      FLAT_VIEW "--background transparent --aa 2");
    assert_pixel(image, 50, 50, 170, 85, 0);
    assert_near(mk_image_color(image, 50, 50).a, 191, 1);
}

RUN_TESTS(TEST(a_texture_is_upright_in_any_ordinary_format),
          TEST(an_edge_shows_nothing_of_the_opposite_one), TEST(a_texture_repeats_and_is_mipmapped),
          TEST(exact_and_mesh_spheres_carry_the_same_map),
          TEST(a_texture_that_is_cut_short_is_refused),
          TEST(a_texture_too_large_for_the_driver_is_scaled_down),
          TEST(a_bad_texture_names_the_scripts_line), TEST(a_file_is_loaded_once_for_all_actors),
          TEST(an_obj_takes_its_mtl_unless_it_has_a_material),
          TEST(mtl_files_may_be_as_other_exporters_write_them),
          TEST(an_actor_changes_only_what_it_names_of_an_mtl),
          TEST(a_suite_names_the_texture_or_light_that_changed),
          TEST(faults_of_an_mtl_file_are_placed), TEST(placed_lights_replace_the_looks),
          TEST(every_pass_and_a_pick_see_through_a_cut_out),
          TEST(blended_parts_go_back_to_front_in_any_tree_order),
          TEST(a_concave_part_blends_its_own_faces_in_order),
          TEST(a_joint_is_visible_through_a_hole_and_not_through_a_billboard),
          TEST(glass_on_nothing_has_straight_alpha))
