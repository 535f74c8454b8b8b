/* Each shortcut must give what the plain way gives. */
#include "support/support.h"

#include "base/decimal.h"
#include "base/hash.h"
#include "documents/json/json_out.h"
#include "image/png.h"
#include "image/png_stb.h"
#include "render/painting/painter.h"
#include "scene/framing.h"

#include <stdlib.h>

static size_t count_cast(const MkFrame *frame) {
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    size_t count = 0;
    for (size_t i = 0; i < frame->list->count; i++)
        count += mk_viewpoint_place(&viewpoint, &frame->list->items[i]).technique == MK_CAST_FACETS;
    return count;
}

static void check_against_triangles(MkPainter *painter, MkShot *shot, MkFrame frame) {
    MkImage cast = {0};
    MkImage drawn = {0};
    MkComparison comparison;
    shot->size = frame.size;
    shot->style = frame.style;
    frame = aimed_frame(shot);
    assert_true(count_cast(&frame) > frame.list->count / 2);
    assert_true(mk_painter_paint(painter, &frame, &cast, listening()));

    MkMesh plain = *shot->builder.scene.list.items[0].mesh;
    plain.is_sphere = false;
    for (size_t i = 0; i < shot->builder.scene.list.count; i++)
        shot->builder.scene.list.items[i].mesh = &plain;
    assert_int_equal(count_cast(&frame), 0);
    assert_true(mk_painter_paint(painter, &frame, &drawn, listening()));
    assert_true(mk_compare(&cast, &drawn, MK_DEFAULT_TOLERANCE, &comparison, listening()));
    if (!comparison.matches)
        fail_msg("%s", mk_comparison_describe(&comparison).text);
    mk_comparison_free(&comparison);
    mk_image_free(&cast);
    mk_image_free(&drawn);
}

static void cast_facets_look_like_triangles(void **state) {
    put_puppet(
        "odd.lua",
        "for i = 0, 24 do local b = ball('b', root)\n"
        "b:scale(i % 2 == 0 and 1 or -0.2, 0.3 + i % 3 / 3, 0.7) b:rotate('x', i * 22.5)\n"
        "b:rotate('z', i * 40) b:scale(1, 0.8, 1) b:translate(i % 5 * 2, i // 5 * 2, 0) end");
    const char *const views[] = {"--camera fit", "--camera top", "--camera iso",
                                 "--azimuth 130 --elevation -40"};
    MkPainter painter = {.choice.device = -1};
    for (size_t i = 0; i < 2 * MK_COUNT(views); i++) {
        MkShot *shot = load(i % 2 ? "@humanoid" : "odd.lua", views[i / 2]);
        MkFrame frame = {.list = &shot->builder.scene.list,
                         .style = mk_style_of_look(MK_LOOK_COURSE),
                         .size = {256, 200}};
        check_against_triangles(&painter, shot, frame);
        frame.style = mk_style_for_pass(frame.style, MK_PASS_NORMAL);
        check_against_triangles(&painter, shot, frame);
    }
    mk_painter_free(&painter);
}

static bool is_closed(const char *faces) {
    put("m.obj",
        text_of("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 5 0 0\nv 5.5 0 0\nv 5 .5 0\nv 5 0 .5\n%s",
                faces));
    return load_body("root:add_child(gr.mesh('m', 'm'))", "")->rig->parts[0].mesh->is_closed;
}

#define TETRAHEDRON "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

static void back_faces_are_dropped_only_where_they_cannot_show(void **state) {
    assert_true(is_closed(TETRAHEDRON));
    assert_true(is_closed(TETRAHEDRON "f 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n"));
    assert_false(is_closed(TETRAHEDRON "f 5 6 7\nf 5 8 6\nf 5 7 8\nf 6 8 7\n"));
    assert_false(is_closed("f 1 3 2\nf 1 2 4\nf 1 4 3\n"));
    assert_false(is_closed("f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 4 3\n"));
}

static void short_decimals_are_what_printf_gives(void **state) {
    size_t handled = 0;
    for (uint64_t i = 0; i < 100000; i++) {
        const uint64_t bits = mk_hash_mix(i + 1);
        const float number = ldexpf((float)(int32_t)bits, (int)(bits >> 58) - 64);
        double expected = 0;
        for (int digits = 6; (float)expected != number; digits++)
            expected = strtod(mk_phrase("%.*g", digits, number).text, NULL);
        assert_true(mk_shortest_decimal(number) == expected);
        MkBuffer text = {0};
        if (mk_add_short_decimal(&text, expected)) {
            assert_string_equal(text.data, mk_phrase("%.15g", expected).text);
            handled++;
        }
        mk_buffer_free(&text);
    }
    assert_true(handled > 40000);
    assert_false(mk_add_short_decimal(&(MkBuffer){0}, 100.0 / 3));
}

static void json_is_written_as_it_was_read(void **state) {
    const char *text = "{\"a\\\"\": [0, -0.5, 33.3333333333333, 1e-7, 12345678901], \"é\": {\"\": "
                       "[[], {}, null, true, \"\\n\\\\\"]}}";
    MkBuffer out = {0};
    mk_json_write_value(json_loads(text, 0, NULL), &out);
    assert_string_equal(out.data, text);
    mk_buffer_free(&out);
}

static void noise_survives_the_png_encoder(void **state) {
    const MkSize sizes[] = {
        {1, 1}, {11, 3}, {700, 301}, {65535, 3}, {4096, MK_STB_MAX_PIXELS / 4096 + 1}};
    for (size_t i = 0; i < 2 * MK_COUNT(sizes); i++) {
        MkImage image = {0};
        MkBuffer file = {0};
        assert_true(mk_image_reshape(&image, sizes[i / 2], i % 2 ? MK_PIXELS_RGBA : MK_PIXELS_RGB,
                                     listening()));
        for (uint8_t *byte = image.pixels; byte < mk_image_at(&image, 0, image.height); byte++)
            *byte = (uint8_t)mk_hash_mix((uint64_t)(byte - image.pixels));
        assert_true(mk_png_encode(&image, &file, listening()));
        put_bytes("noise.png", file.data, file.size);
        assert_int_equal(count_different(read_png("noise.png"), &image, 0), 0);
        if (image.width < 5000) /* libpng checks the sums, and stb does not */
            run(0, "convert -regard-warnings noise.png null:");
        mk_buffer_free(&file);
        mk_image_free(&image);
    }
}

static void pairs_are_averaged_like_any_samples(void **state) {
    uint8_t samples[4 * 6 * 4];
    for (size_t i = 0; i < sizeof samples; i++)
        samples[i] = i % 4 == 3 || i < 8 ? 255 : (uint8_t)mk_hash_mix(i);
    MkImage quick = {3, 2, MK_PIXELS_RGB, (uint8_t[18]){0}};
    MkImage plain = {3, 2, MK_PIXELS_RGBA, (uint8_t[24]){0}};
    mk_image_resolve(&quick, (MkRect){0, 0, 3, 2}, samples, 2, false);
    mk_image_resolve(&plain, (MkRect){0, 0, 3, 2}, samples, 2, false);
    assert_int_equal(count_different(&quick, &plain, 0), 0);
}

RUN_TESTS(TEST(cast_facets_look_like_triangles),
          TEST(back_faces_are_dropped_only_where_they_cannot_show),
          TEST(short_decimals_are_what_printf_gives), TEST(json_is_written_as_it_was_read),
          TEST(noise_survives_the_png_encoder), TEST(pairs_are_averaged_like_any_samples))
