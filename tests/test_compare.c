/* The comparison rule, and the command. */
#include "support/support.h"

#include "image/png.h"

static MkImage canvas(void) {
    MkImage image = {0};
    assert_true(mk_image_reshape(&image, (MkSize){200, 100}, MK_PIXELS_RGBA, listening()));
    until_the_end(image.pixels, free);
    mk_image_clear(&image, (MkColor){100, 100, 100, 255});
    return image;
}

static bool match(const MkImage *a, const MkImage *b, MkTolerance tolerance) {
    MkComparison comparison;
    assert_true(mk_compare(a, b, tolerance, &comparison, listening()));
    const bool matches = comparison.matches;
    mk_comparison_free(&comparison);
    return matches;
}

static void a_channel_may_be_off_by_two(void **state) {
    const MkImage a = canvas();
    MkImage b = canvas();
    mk_image_clear(&b, (MkColor){102, 98, 102, 255});
    assert_true(match(&a, &b, MK_DEFAULT_TOLERANCE));
    assert_false(
        match(&a, &b,
              (MkTolerance){.color = 9, .max_pixels = 99999, .max_cluster = 99999, .exact = true}));
    mk_image_clear(&b, (MkColor){100, 100, 103, 255});
    assert_false(match(&a, &b, MK_DEFAULT_TOLERANCE));
}

static void a_cluster_of_four_fails_even_on_a_diagonal(void **state) {
    const MkImage a = canvas();
    const MkImage b = canvas();
    for (int i = 0; i < 3; i++)
        *mk_image_at(&b, 199 - i, i) = 0;
    *mk_image_at(&b, 0, 1) = 0; /* beside the first in memory, but not in the picture */
    assert_true(match(&a, &b, MK_DEFAULT_TOLERANCE));
    *mk_image_at(&b, 196, 3) = 0;
    assert_false(match(&a, &b, MK_DEFAULT_TOLERANCE));
}

static void lone_pixels_fail_in_numbers(void **state) {
    const MkImage a = canvas();
    const MkImage b = canvas();
    for (int i = 0; i < 17; i++)
        *mk_image_at(&b, 2 * i, 50) = 255;
    assert_true(match(&a, &b, MK_DEFAULT_TOLERANCE));
    *mk_image_at(&b, 99, 99) = 255;
    assert_false(match(&a, &b, MK_DEFAULT_TOLERANCE));
}

static void alpha_must_agree_and_hides_colour(void **state) {
    MkImage a = canvas();
    MkImage b = canvas();
    mk_image_clear(&b, (MkColor){100, 100, 100, 254});
    assert_false(match(&a, &b, MK_DEFAULT_TOLERANCE));
    mk_image_clear(&a, (MkColor){0, 0, 0, 0});
    mk_image_clear(&b, (MkColor){255, 255, 255, 0});
    assert_true(match(&a, &b, MK_DEFAULT_TOLERANCE));
    assert_false(match(&a, &b, (MkTolerance){.exact = true}));
}

static void any_ordinary_png_is_read(void **state) {
    const char *const forms[] = {"-define png:color-type=0",
                                 "-define png:color-type=4",
                                 "-define png:color-type=3",
                                 "-define png:bit-depth=16 -define png:color-type=2",
                                 "-define png:bit-depth=16 -define png:color-type=6",
                                 "-interlace PNG"};
    run(0, "manikin render @humanoid --size 61x47 --pass depth -o a.png");
    for (size_t i = 0; i < MK_COUNT(forms); i++)
        assert_string_equal(
            run(0, "convert a.png %s b.png && manikin compare a.png b.png --exact", forms[i]).out,
            "match: identical\n");
}

static void exact_sees_all_sixteen_bits(void **state) {
    run(0, "convert -size 4x4 xc:'#800080008000' -depth 16 a.png && convert -size 4x4 "
           "xc:'#8000800080ff' -depth 16 b.png && manikin compare a.png b.png");
    run(1, "manikin compare a.png b.png --exact");
}

static void the_command_says_what_differs(void **state) {
    run(0, "convert -size 40x30 xc:white a.png && convert a.png -fill '#f5ffff' +antialias -draw "
           "'rectangle 5,6 7,7' b.png");
    assert_contains(run(1, "manikin compare a.png b.png --diff d.png").out,
                    "different: 6 pixels differ by up to 10, within 3x2 at (5, 6)");
    assert_pixel(read_png("d.png"), 7, 7, 230, 0, 30);
    assert_int_equal(count_covered(read_png("d.png")), 6);
    run(1, "manikin compare a.png - --json <b.png >r.json");
    assert_string_equal(jq("[.match, .pixels, .largest_cluster, .largest_step, .bounds]", "r.json"),
                        "[false,6,6,10,[5,6,3,2]]");
    run(0, "for allowed in '--tolerance 10' '--max-cluster 6' '--max-pixels 6'; do manikin compare "
           "a.png b.png $allowed || exit; done");
    run(1, "manikin compare a.png b.png --max-pixels 5 --max-cluster 6");
}

static void another_size_differs_and_a_bad_file_is_an_error(void **state) {
    run(0, "convert -size 40x30 xc:white a.png && convert -size 30x40 xc:white b.png && head -c 60 "
           "a.png >cut.png");
    put("text.png", "version https://git-lfs.example/spec/v1\n");
    assert_contains(run(1, "manikin compare a.png b.png --diff d.png").out,
                    "the size was 40x30, is 30x40");
    assert_contains(run(2, "manikin compare a.png cut.png").err,
                    "cut.png: error: this PNG is damaged");
    assert_contains(run(2, "manikin compare text.png a.png").err, "git lfs pull");
    assert_contains(run(2, "manikin compare a.png gone.png").err, "cannot read the picture");
    assert_contains(run(2, "manikin compare a.png b.png --diff b.png").err, "also an input");
}

RUN_TESTS(TEST(a_channel_may_be_off_by_two), TEST(a_cluster_of_four_fails_even_on_a_diagonal),
          TEST(lone_pixels_fail_in_numbers), TEST(alpha_must_agree_and_hides_colour),
          TEST(any_ordinary_png_is_read), TEST(exact_sees_all_sixteen_bits),
          TEST(the_command_says_what_differs),
          TEST(another_size_differs_and_a_bad_file_is_an_error))
