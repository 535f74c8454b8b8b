/* Each shortcut must give what the plain way gives. */
#include "support/support.h"

#include "base/decimal.h"
#include "base/hash.h"
#include "base/instruction_set.h"
#include "documents/json/json_out.h"
#include "image/png.h"
#include "image/png_stb.h"
#include "image/resolve.h"
#include "render/gl/renderer.h"
#include "render/painting/painter.h"
#include "scene/framing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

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

enum { SOUP_TRIANGLES = 333, SOUP_ITEMS = 5, CULLING_TRIALS = 96 };

/* A soup is a frame of unrelated triangles, most of which only just cover a sample or miss it. */
typedef struct Soup {
    uint64_t seed;
    MkVertex vertices[3 * SOUP_TRIANGLES];
    uint32_t indices[3 * SOUP_TRIANGLES];
    MkMesh mesh;
    MkFinish glass;
    MkBend bend;
    MkDrawItem items[SOUP_ITEMS];
    MkDrawList list;
    MkFrame frame;
} Soup;

static int below(Soup *soup, int limit) {
    return (int)(mk_hash_mix(++soup->seed) % (uint64_t)limit);
}

static float within(Soup *soup, float limit) {
    return limit * (float)(below(soup, 20001) - 10000) / 10000;
}

/* Returns the point at that distance which is seen so many samples from the picture's centre. */
static vec3s seen_at(const MkFrame *frame, vec2s samples, float distance) {
    const float unit = (frame->camera.projection == MK_PERSPECTIVE ? 2 * distance : 8) /
                       (float)(frame->size.height * frame->style.aa);
    return mk_vec3(samples.x * unit, samples.y * unit, -distance);
}

/* The mesh's origin is `far_off` from its vertices, which makes them round coarsely. */
static void fill_with_triangles(Soup *soup, float far_off) {
    /* Triangles either hide each other, or are so far apart that each one shows. */
    const int reach = below(soup, 2) ? 6 : 36;
    for (uint32_t first = 0; first < 3 * SOUP_TRIANGLES; first += 3) {
        const vec2s sample = {{(float)below(soup, 2 * reach) - (float)reach + 0.5F,
                               (float)below(soup, 2 * reach) - (float)reach + 0.5F}};
        /* Triangles lie in a few layers, where some almost coincide and some are steep. */
        const float layer = 3.8F + 0.2F * (float)below(soup, 3) + within(soup, 2e-5F);
        const float slope = (float[]){0, 1e-6F, 0.01F, 0.7F}[below(soup, 4)];
        const float side = (float[]){0.01F, 0.7F, 1.5F, 2.5F, 6}[below(soup, 5)];
        const vec2s along = {{within(soup, side), below(soup, 4) ? within(soup, side) : 0}};
        /* The sample is close to the first corner, or to the first side, or to a whole sliver. */
        const vec2s corners[] = {glms_vec2_scale(along, below(soup, 3) ? -1 : 0), along,
                                 below(soup, 3) ? (vec2s){{within(soup, side), within(soup, side)}}
                                                : glms_vec2_scale(along, 0.3F)};
        for (uint32_t i = 0; i < 3; i++) {
            const vec2s jitter = {{within(soup, 0.006F), within(soup, 0.006F)}};
            const vec3s point =
                seen_at(&soup->frame, glms_vec2_add(glms_vec2_add(sample, corners[i]), jitter),
                        layer + within(soup, slope));
            soup->vertices[first + i] =
                (MkVertex){glms_vec3_adds(point, far_off),
                           .normal = mk_vec3(within(soup, 1), within(soup, 1), 1)};
            soup->indices[first + i] = first + i;
        }
    }
    soup->mesh = (MkMesh){soup->vertices, MK_COUNT(soup->vertices), soup->indices,
                          .index_count = MK_COUNT(soup->indices)};
    mk_mesh_compute_bounds(&soup->mesh);
    mk_mesh_compute_hash(&soup->mesh);
}

static void make_soup(Soup *soup, int trial) {
    *soup = (Soup){.seed = (uint64_t)trial << 32, .glass = {.opacity = 0.5F, .blends = true}};
    MkStyle style = mk_style_of_look(MK_LOOK_COURSE);
    style.aa = 1 + below(soup, 2);
    style.cull = (MkCull)below(soup, MK_CULL_BOTH);
    style.no_zbuffer = below(soup, 8) == 0;
    style.wireframe = below(soup, 16) == 0;
    soup->list = (MkDrawList){soup->items, .count = SOUP_ITEMS};
    soup->frame = (MkFrame){&soup->list,
                            {.target = {{0, 0, -1}},
                             .up = {{0, 1, 0}},
                             .projection = (MkProjection)below(soup, 2),
                             .fov = 90,
                             .height = 8,
                             .near = below(soup, 12) ? 0.1F : 3.5F,
                             .far = below(soup, 12) ? 100 : 4.5F},
                            mk_style_for_pass(style, (MkPass)(trial % MK_PASS_COUNT)),
                            .size = {112, 96}};
    const float far_off = below(soup, 3) ? 0 : 3000;
    fill_with_triangles(soup, far_off);
    soup->bend =
        (MkBend){mk_vec3(within(soup, 0.1F), 0, within(soup, 0.1F)), {{0, 1, 0}}, .base = -1};
    for (uint32_t i = 0; i < SOUP_ITEMS; i++) {
        /* Mirroring keeps the triangles on the samples, and the third item may leave the view. */
        mat4s model = mk_scaling(mk_vec3(below(soup, 3) ? 1 : -1, below(soup, 3) ? 1 : -1, 1));
        model.col[3].x = i == 2 ? within(soup, 4) : 0;
        soup->items[i] =
            (MkDrawItem){mk_mat4_mul(model, mk_translation(glms_vec3_fill(-far_off))), &soup->mesh,
                         .material = {.kd = {{1, (float)i / SOUP_ITEMS, 0.5F}},
                                      .finish = i == 4 ? &soup->glass : NULL},
                         .id = i + 1, .bend = i == 3 ? &soup->bend : NULL};
    }
}

static MkTriangleCuller *watched_culler;
static size_t offered_indices, dropped_indices, whole_instances, hiding_fragments;

static bool cull_and_count(MkBand *memory, const MkCullingJob *job, MkCandidates *candidates) {
    const size_t before = candidates->indices.count;
    const size_t first_fragment = candidates->fragments.count;
    const bool is_culled = watched_culler(memory, job, candidates);
    offered_indices += job->index_count;
    dropped_indices += is_culled ? job->index_count - (candidates->indices.count - before) : 0;
    whole_instances += !is_culled;
    for (size_t i = first_fragment; i < candidates->fragments.count; i++)
        hiding_fragments += isfinite(candidates->fragments.items[i].most_depth) != 0;
    return is_culled;
}

static void check_culling(MkPainter *painter, int trial) {
    static Soup soup;
    make_soup(&soup, trial);
    /* Some trials draw a small area, as a pick does, and some draw in tiles. */
    const MkRect area = below(&soup, 6)
                            ? mk_rect_of(soup.frame.size)
                            : (MkRect){50 + below(&soup, 10), 38, 1 + below(&soup, 4), 20};
    painter->renderer->info.max_side = below(&soup, 4) ? 4096 : 88 * soup.frame.style.aa;
    MkImage images[2] = {0};
    for (int culls = 0; culls < 2; culls++) {
        *mk_gl_renderer_culler(painter->renderer) = culls ? cull_and_count : NULL;
        assert_true(mk_painter_paint_area(painter, &soup.frame, area, &images[culls], listening()));
    }
    if (memcmp(images[0].pixels, images[1].pixels,
               (size_t)(mk_image_at(&images[0], 0, area.height) - images[0].pixels)) != 0)
        fail_msg("trial %d differs on %s", trial, painter->renderer->info.name.text);
    mk_image_free(&images[0]);
    mk_image_free(&images[1]);
}

static void check_culling_on(MkBackend backend, const char *driver) {
    static const char *const sets[] = {"", "sse2", "avx2"};
    MkPainter painter = {.choice = {backend, MK_NO_DEVICE}};
    setenv("GALLIUM_DRIVER", driver, true);
    assert_true(mk_painter_start(&painter, listening()));
    assert_contains(painter.renderer->info.name.text, driver);
    watched_culler = *mk_gl_renderer_culler(painter.renderer);
    assert_non_null(watched_culler);
    for (int trial = 0; trial < CULLING_TRIALS; trial++) {
        setenv("MANIKIN_SIMD", sets[trial % MK_COUNT(sets)], true);
        watched_culler = mk_kernel(mk_cull_triangles);
        check_culling(&painter, trial);
    }
    assert_true(dropped_indices > offered_indices / 20);
    assert_true(whole_instances > 0 && hiding_fragments > 0);
    mk_painter_free(&painter);
}

/* Mesa chooses its driver once in a process, so each gets a child. This test must come before any
 * that starts OpenGL in this process. */
static void culling_changes_no_pixel(void **state) {
    const char *const drivers[] = {"llvmpipe", "softpipe"};
    const MkBackend backend = has_osmesa() ? MK_BACKEND_OSMESA : MK_BACKEND_EGL;
    for (size_t i = 0; i < MK_COUNT(drivers); i++) {
        fflush(NULL);
        const pid_t child = fork();
        if (child == 0) {
            setenv("CMOCKA_TEST_ABORT", "1", true);
            setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
            check_culling_on(backend, drivers[i]);
            _exit(0);
        }
        int status = -1;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
}

static void only_what_is_surely_behind_is_dropped(void **state) {
    const MkPossibleFragment fragments[] = {
        {7, 0, 0.5F, 0.6F}, {7, 1, 0.3F, 0.4F}, {7, 2, 0.4F, 0.9F}, {7, 3, 0.1F, INFINITY},
        {7, 4, 0.5F, 0.6F}, {8, 4, 0.5F, 0.6F}, {9, 5, 0.1F, 0.2F}, {9 + (1 << 20), 6, 0.8F, 0.9F}};
    const bool expected[] = {false, true, true, true, true, true, true, false};
    MkCandidates candidates = {0};
    assert_true(mk_array_append(&candidates.fragments, fragments, MK_COUNT(fragments)));
    assert_true(mk_array_append(&candidates.is_kept, (bool[8]){0}, MK_COUNT(expected)));
    mk_candidates_keep_visible(&candidates);
    assert_memory_equal(candidates.is_kept.items, expected, sizeof expected);
    mk_candidates_free(&candidates);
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

static void check_resolving(int width, int aa) {
    enum { HEIGHT = 2, MOST_PIXELS = 42 * HEIGHT };
    uint8_t samples[MOST_PIXELS * 4 * 4];
    for (size_t i = 0; i < sizeof samples; i++)
        samples[i] = i % 4 == 3 || i < 8 ? 255 : (uint8_t)mk_hash_mix(i);
    /* A pixel on each side of the area shows any write beyond it. */
    MkImage quick = {width + 2, HEIGHT, MK_PIXELS_RGB, (uint8_t[MOST_PIXELS * 3]){0}};
    MkImage plain = {width + 2, HEIGHT, MK_PIXELS_RGBA, (uint8_t[MOST_PIXELS * 4]){0}};
    mk_image_clear(&quick, (MkColor){1, 2, 3, 255});
    mk_image_clear(&plain, (MkColor){1, 2, 3, 255});
    mk_kernel(mk_image_resolve)(&quick, (MkRect){1, 0, width, HEIGHT}, samples, aa, false);
    mk_kernel(mk_image_resolve)(&plain, (MkRect){1, 0, width, HEIGHT}, samples, aa, false);
    assert_int_equal(count_different(&quick, &plain, 0), 0);
}

static void opaque_rows_are_resolved_like_any_others(void **state) {
    static const char *const sets[] = {"", "sse2", "avx2"};
    for (size_t i = 0; i < MK_COUNT(sets); i++) {
        setenv("MANIKIN_SIMD", sets[i], true);
        for (int width = 1; width <= 40; width++) {
            check_resolving(width, 1);
            check_resolving(width, 2);
        }
    }
}

RUN_TESTS(TEST(culling_changes_no_pixel), TEST(only_what_is_surely_behind_is_dropped),
          TEST(cast_facets_look_like_triangles),
          TEST(back_faces_are_dropped_only_where_they_cannot_show),
          TEST(short_decimals_are_what_printf_gives), TEST(json_is_written_as_it_was_read),
          TEST(noise_survives_the_png_encoder), TEST(opaque_rows_are_resolved_like_any_others))
