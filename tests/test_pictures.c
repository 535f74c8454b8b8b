/* What the renderer draws, against values worked out from the geometry. */
#include "support/support.h"

/* 20 pixels to a unit, with the origin in the middle of pixel (50, 50), 10 from the eye. */
#define FLAT                                                                                       \
    "--size 101x101 --camera "                                                                     \
    "{\"eye\":[0,0,10],\"target\":[0,0,0],\"projection\":\"orthographic\",\"height\":5.05,"        \
    "\"near\":1,\"far\":20} "
#define COURSE "--size 101x101 --camera course "
#define PAINTED(kd, ks, p) "white = gr.material(" kd ", " ks ", " p ") "

static void the_course_light_follows_its_formula(void **state) {
    /* At (0, 0, -4.5) with n = +z: n.l = 5 / sqrt 54 = 0.6804, and n.h = 0.9166, whose 10th power
     * is 0.4187. */
    const char *body =
        PAINTED("{1, 0.5, 0}", "{0.5, 0.5, 0.5}", "10") "box('b'):translate(0, 0, -5)";
    assert_pixel(paint_body(body, COURSE), 50, 50, 194, 125, 55);
    assert_pixel(paint_body(body, COURSE "--no-specular"), 50, 50, 152, 82, 13);
    assert_pixel(paint_body(body, COURSE "--no-specular --light 0.5"), 50, 50, 82, 47, 13);
    assert_pixel(paint_body(body, COURSE), 0, 0, 89, 89, 89);
    assert_pixel(
        paint_body(PAINTED("{3, 0, 0}", "{0, 0.5, 0}", "0") "box('b'):translate(0, 0, -5)", COURSE),
        50, 50, 255, 115, 13);
}

static void the_id_pass_holds_exact_numbers(void **state) {
    const MkImage *image =
        paint_body("for i = 1, 70000 do box('far'):translate(99, 0, 0) end ball('b')",
                   FLAT "--pass id --aa 4 --circle --look studio");
    assert_int_equal(mk_image_id(image, 50, 50), 70001);
    for (int i = 0; i < 101 * 101; i++)
        assert_true(mk_image_id(image, i % 101, i / 101) % 70001 == 0);
}

static void depth_is_distance_along_the_view(void **state) {
    put_puppet("p.lua", "box('b'):translate(0, 1, -3)");
    run(0, "manikin render p.lua --size 4x4 --camera course --pass depth -o d.pfm && manikin "
           "render p.lua " COURSE "--pass depth -o d.png");
    const char *file = slurp("d.pfm");
    assert_memory_equal(file, "Pf\n4 4\n-1.0\n", 12);
    float depths[4][4];
    memcpy(depths, file + 12, sizeof depths);
    assert_near(depths[3][1], 2.5, 1e-5); /* the top row comes last */
    assert_near(depths[0][1], 0, 0);
    assert_pixel(read_png("d.png"), 50, 20, 255, 255, 255);
    assert_pixel(read_png("d.png"), 50, 80, 0, 0, 0);
}

static void normals_survive_shear(void **state) {
    /* The normal (1, 0, 1) / sqrt 2, with x stretched by 2, becomes (1, 0, 2) / sqrt 5. */
    const MkImage *image =
        paint_body("root:scale(2, 1, 1) box('b'):rotate('y', 45)", FLAT "--pass normal");
    assert_pixel(image, 60, 50, 185, 128, 242);
}

static void exact_spheres_are_spheres(void **state) {
    assert_near(
        mk_image_float(paint_body("ball('b')", FLAT "--spheres exact --pass depth"), 62, 50),
        10 - 0.8, 1e-3);
    assert_pixel(paint_body("ball('b')", FLAT "--spheres exact --pass normal"), 62, 50, 204, 128,
                 230);
    assert_near(
        mk_image_float(paint_body("ball('b')", FLAT "--spheres exact --pass depth --cull front"),
                       62, 50),
        10 + 0.8, 1e-3);
    /* From 2 away a ball subtends 60 degrees, which fills the course's view. */
    const MkImage *close = paint_body("ball('b'):translate(0, 0, -2)",
                                      "--size 400x400 --camera course --spheres exact --pass id");
    assert_near(count_covered(close), M_PI * 200 * 200, 60);
}

static void exact_spheres_agree_with_the_mesh(void **state) {
    const char *body = "root:scale(1.6, 0.7, 1) root:rotate('x', 25) root:translate(0.5, 0, -5) "
                       "local a = ball('a') a:scale(1, 2, 0.5) a:rotate('z', 35) "
                       "local b = ball('b') b:scale(-0.8, 0.8, 0.8) b:translate(0.5, 0.5, 0.3) "
                       "box('c'):translate(-0.6, 0, 0.3)";
    const char *const views[] = {"--camera course", "--camera course --cull front",
                                 "--camera course --cull back", "--camera iso",
                                 "--camera iso --cull front"};
    for (size_t i = 0; i < MK_COUNT(views); i++) {
        const MkImage *mesh =
            paint_body(body, text_of("--size 300x300 --pass normal %s", views[i]));
        const MkImage *exact =
            paint_body(body, text_of("--size 300x300 --pass normal --spheres exact %s", views[i]));
        assert_true(count_covered(exact) > 10000);
        assert_int_in_range(count_different(mesh, exact, 12), 1, count_covered(exact) / 40);
    }
}

static void exact_spheres_hold_far_from_the_eye(void **state) {
    const MkImage *image =
        paint_body("ball('b')", "--size 200x200 --spheres exact --pass id --camera {\"fov\":0.02}");
    assert_near(count_covered(image), M_PI * pow(100 / 1.08, 2), 60);
}

static void the_mesh_takes_over_where_it_must(void **state) {
    const char *const cases[][2] = {
        {"ball('b'):translate(0.3, 0, -1.05)", ""},
        {"ball('b'):scale(9, 9, 9)", ""},
        {"ball('b'):translate(0, 0, -3)", "--no-zbuffer"},
        {"ball('b'):translate(0, 0, -3)", "--wireframe"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++) {
        const MkImage *exact = paint_body(
            cases[i][0], text_of(COURSE "--pass normal --spheres exact %s", cases[i][1]));
        assert_int_equal(
            count_different(
                exact, paint_body(cases[i][0], text_of(COURSE "--pass normal %s", cases[i][1])), 0),
            0);
        assert_true(count_covered(exact) > 500);
    }
}

static void the_far_plane_cuts_an_exact_sphere(void **state) {
    /* The cap that is 0.6 beyond the centre has a radius of 0.8, or 16 pixels. */
    assert_near(count_covered(paint_body("ball('b'):translate(0, 0, -10.6)",
                                         FLAT "--spheres exact --pass id")),
                M_PI * 16 * 16, 15);
}

static void culling_removes_the_faces_it_names(void **state) {
    const char *const bodies[] = {"box('b')", "box('b'):scale(-1, 1, 1)"};
    for (size_t i = 0; i < MK_COUNT(bodies); i++) {
        assert_near(mk_image_float(paint_body(bodies[i], FLAT "--pass depth --cull back"), 50, 50),
                    9.5, 1e-4);
        assert_near(mk_image_float(paint_body(bodies[i], FLAT "--pass depth --cull front"), 50, 50),
                    10.5, 1e-4);
        assert_int_equal(count_covered(paint_body(bodies[i], FLAT "--cull both")), 0);
        assert_int_equal(
            count_different(paint_body(bodies[i], FLAT), paint_body("box('b')", FLAT), 0), 0);
    }
    const char *away = "part('plane', 'p'):rotate('x', -90)";
    assert_near(count_covered(paint_body(away, FLAT)), 400, 41);
    assert_int_equal(count_covered(paint_body(away, FLAT "--cull back")), 0);
}

static void without_the_zbuffer_the_last_part_wins(void **state) {
    const char *body = "ball('near'):translate(0, 0, 3) box('far')";
    assert_int_equal(mk_image_id(paint_body(body, FLAT "--pass id --spheres exact"), 50, 50), 1);
    assert_int_equal(
        mk_image_id(paint_body(body, FLAT "--pass id --spheres exact --no-zbuffer"), 50, 50), 2);
}

static void a_part_scaled_to_nothing_draws_nothing(void **state) {
    const char *body =
        "ball('a'):scale(0, 0, 0) local b = box('b') b:scale(0, 1, 0) b:translate(50, 0, 0)";
    assert_int_equal(count_covered(paint_body(body, FLAT "--spheres exact --wireframe")), 0);
    assert_int_equal(count_covered(paint_body(body, "--size 50x50 --camera fit")), 0);
    assert_int_equal(
        count_different(paint_body(text_of("%s ball('c')", body), "--size 50x50 --camera fit"),
                        paint_body("ball('c')", "--size 50x50 --camera fit"), 0),
        0);
}

static void a_wireframe_is_hollow(void **state) {
    assert_int_in_range(
        count_covered(paint_body("box('b'):scale(4, 4, 4)", FLAT "--wireframe --pass id")), 5 * 78,
        6 * 82);
}

static void the_circle_is_white_and_thin(void **state) {
    const MkImage *image = paint_body("ball('b'):translate(0, 0, 9)", "--camera course --circle");
    const MkRect area = covered_area(image);
    assert_true(area.x == 320 && area.y == 192 && area.width == 384 && area.height == 384);
    assert_pixel(image, 320, 384, 255, 255, 255);
    assert_near(count_covered(image), 4 * M_SQRT2 * 192, 8);
}

static void antialiasing_averages_and_leaves_no_fringe(void **state) {
    /* The box's edge runs through the middle of pixel 60. */
    assert_pixel(
        paint_body("root:add_child(gr.mesh('cube', 'black'))", FLAT "--aa 2 --background #ff00a1"),
        60, 50, 134, 7, 87);
    const MkImage *clear =
        paint_body("box('b')", FLAT "--aa 4 --background transparent --look studio");
    const MkColor inside = mk_image_color(clear, 50, 50);
    assert_pixel(clear, 60, 60, inside.r, inside.g, inside.b);
    assert_int_equal(inside.a, 255);
    assert_int_equal(mk_image_color(clear, 60, 50).a, 128);
    assert_int_equal(mk_image_color(clear, 60, 60).a, 64);
    assert_int_equal(mk_image_color(clear, 61, 50).a, 0);
}

static void studio_lights_follow_the_camera(void **state) {
    assert_int_equal(
        count_different(
            paint_body("ball('b')", "--size 64x64 --look studio --camera front"),
            paint_body("ball('b')", "--size 64x64 --look studio --azimuth 140 --elevation -30"), 2),
        0);
}

static void a_fitted_view_holds_everything_snugly(void **state) {
    const char *const views[] = {"fit", "back", "left", "top", "iso"};
    const double scales[] = {1e-4, 1, 1e5};
    for (size_t i = 0; i < MK_COUNT(views) * MK_COUNT(scales); i++) {
        const MkRect area = covered_area(paint_body(
            text_of("ball('a'):scale(1, 3, 1) part('cone', 'c'):translate(2, 1, 3) local s = %g "
                    "root:scale(s, s, s)",
                    scales[i % 3]),
            text_of("--size 160x100 --pass id --spheres exact --camera %s", views[i / 3])));
        assert_true(area.x > 0 && area.y > 0 && area.x + area.width < 160 &&
                    area.y + area.height < 100);
        assert_true(area.height > 75);
    }
}

static void a_picture_beyond_gls_limit_is_tiled(void **state) {
    /* 20 pixels to a unit again. The balls lie across the seams at 4096 and 16384. */
    const char *body =
        "for _, x in ipairs{4096, 16384} do ball('b'):translate((x - 10000) / 20, 0, 0) end";
    const MkImage *wide = paint_body(
        body, "--size 20000x60 --spheres exact --pass normal --camera "
              "{\"eye\":[0,0,10],\"target\":[0,0,0],\"projection\":\"orthographic\",\"height\":3}");
    assert_near(count_covered(wide), 2 * M_PI * 400, 24);
    assert_pixel(wide, 4095, 29, 124, 131, 255);
    assert_pixel(wide, 16384, 30, 131, 124, 255);

    /* At 8 by 8 samples, 600 pixels make four tiles; at 6 by 6, one. */
    assert_int_equal(
        count_different(
            paint("@humanoid", "--size 600x600 --camera fit --pose @jump --aa 8 --spheres exact"),
            paint("@humanoid", "--size 600x600 --camera fit --pose @jump --aa 6 --spheres exact"),
            24),
        0);
}

RUN_TESTS(TEST(the_course_light_follows_its_formula), TEST(the_id_pass_holds_exact_numbers),
          TEST(depth_is_distance_along_the_view), TEST(normals_survive_shear),
          TEST(exact_spheres_are_spheres), TEST(exact_spheres_agree_with_the_mesh),
          TEST(exact_spheres_hold_far_from_the_eye), TEST(the_mesh_takes_over_where_it_must),
          TEST(the_far_plane_cuts_an_exact_sphere), TEST(culling_removes_the_faces_it_names),
          TEST(without_the_zbuffer_the_last_part_wins),
          TEST(a_part_scaled_to_nothing_draws_nothing), TEST(a_wireframe_is_hollow),
          TEST(the_circle_is_white_and_thin), TEST(antialiasing_averages_and_leaves_no_fringe),
          TEST(studio_lights_follow_the_camera), TEST(a_fitted_view_holds_everything_snugly),
          TEST(a_picture_beyond_gls_limit_is_tiled))
