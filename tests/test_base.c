#include "support/support.h"

#include "base/input_files.h"
#include "base/output.h"
#include "base/suggest.h"
#include "base/text_reader.h"
#include "image/deflate.h"

static const char *read_back(const void *bytes, size_t size) {
    put_bytes("f", bytes, size);
    MkBuffer text = {0};
    const bool ok = mk_text_read("f", MK_SOURCE_POSE, &text, listening());
    const char *result = text_of("%s", ok ? mk_buffer_text(&text) : heard());
    mk_buffer_free(&text);
    return result;
}
#define READ_BACK(literal) read_back(literal, sizeof(literal) - 1)

static void encodings_are_settled(void **state) {
    assert_string_equal(READ_BACK("\xEF\xBB\xBFx\xC3\xA9\r\ny\rz"), "x\xC3\xA9\ny\nz");
    assert_string_equal(READ_BACK("\xFF\xFEx\0\xE9\0\r\0\n\0"), "x\xC3\xA9\n");
    assert_string_equal(READ_BACK("\xFE\xFF\0x\xD8\x3D\xDE\x00"), "x\xF0\x9F\x98\x80");
    assert_string_equal(READ_BACK("x\0y\0"), "xy");
    assert_string_equal(READ_BACK("45\xB0 \x80 \x81"), "45\xC2\xB0 \xE2\x82\xAC \xEF\xBF\xBD");
    assert_string_equal(READ_BACK(""), "");
    assert_contains(READ_BACK("\x89PNG\r\n\x1A\n\0\0\0"), "not a text file");
}

static void numbers_are_whole_and_finite(void **state) {
    double number = 0;
    assert_true(mk_parse_number(" -1.5e2 ", &number) && number == -150);
    const char *const bad[] = {"", "nan", "inf", "1e999", "0x10", "1,5", "1 2", "-", "3deg"};
    for (size_t i = 0; i < MK_COUNT(bad); i++)
        assert_false(mk_parse_number(bad[i], &number));
}

static void the_nearest_name_is_suggested(void **state) {
    const char *const names[] = {"left_elbow", "right_elbow", "head", NULL};
    assert_string_equal(mk_suggest("left_elbwo", names).text, "did you mean 'left_elbow'?");
    assert_string_equal(mk_suggest("HEAD", names).text, "did you mean 'head'?");
    assert_string_equal(mk_suggest("tail", names).text,
                        "choose from left_elbow, right_elbow, head");
}

static const char *escaped(const char *text, MkMarkup markup) {
    MkBuffer out = {0};
    mk_escape(&out, text, markup);
    return until_the_end(out.data, free);
}

static void text_stays_text(void **state) {
    assert_string_equal(escaped("\x1B[2J\xC3\xA9\xFF", MK_MARKUP_TERMINAL),
                        "\\x1b[2J\xC3\xA9\xEF\xBF\xBD");
    assert_string_equal(escaped("<a href=\"&\">\x01", MK_MARKUP_XML),
                        "&#60;a href=&#34;&#38;&#34;&#62;\\x01");
    assert_string_equal(escaped("\"\\N", MK_MARKUP_DOT), "\\\"\\\\N");
}

static void a_batch_is_written_together_or_not_at_all(void **state) {
    MkBuffer content = {.data = "new", .size = 3};
    MkOutputs outputs = {0};
    put("a", "old");
    assert_true(mk_outputs_add(&outputs, "a", &content, listening()));
    assert_false(mk_outputs_add(&outputs, "a/b", &content, listening()));
    assert_false(mk_outputs_finish(&outputs, false, listening()));
    assert_string_equal(run(0, "ls -A; cat a").out, "a\nold");

    assert_true(mk_outputs_add(&outputs, "a", &content, listening()));
    assert_true(mk_outputs_add(&outputs, "x/y/b", &content, listening()));
    assert_true(mk_outputs_finish(&outputs, true, listening()));
    assert_string_equal(run(0, "ls -A; cat a x/y/b").out, "a\nx\nnewnew");
}

static void a_replaced_file_keeps_its_link_and_mode(void **state) {
    run(0, "echo old >real && chmod 640 real && ln -s real link");
    assert_true(mk_output_write("link", &(MkBuffer){.data = "new", .size = 3}, listening()));
    assert_string_equal(run(0, "readlink link; stat -c %%a real; cat real").out, "real\n640\nnew");
}

static void copies_of_a_list_grow_apart(void **state) {
    MkArena arena = {0};
    MkStrings first = {0};
    for (int i = 0; i < 100; i++)
        assert_true(mk_strings_add(&first, text_of("%d", i), &arena, listening()));
    MkStrings second = first;
    assert_true(mk_strings_add(&first, "a", &arena, listening()));
    assert_true(mk_strings_add(&second, "b", &arena, listening()));
    assert_string_equal(first.items[100], "a");
    assert_string_equal(second.items[100], "b");
    assert_string_equal(second.items[37], "37");
    mk_arena_free(&arena);
}

static void an_input_is_found_whenever_it_was_added(void **state) {
    MkInputFiles inputs = {0};
    for (ino_t inode = 1; inode < 50; inode++) {
        const struct stat file = {.st_mode = S_IFREG, .st_dev = 1, .st_ino = inode};
        assert_false(mk_input_files_contain(&inputs, &file));
        mk_input_files_add(&inputs, &file);
        mk_input_files_add(&inputs, &file);
        assert_true(mk_input_files_contain(&inputs, &file));
    }
    assert_false(mk_input_files_contain(&inputs, &(struct stat){.st_dev = 2, .st_ino = 1}));
    mk_input_files_free(&inputs);
}

static void a_file_is_never_spelt_like_an_example(void **state) {
    assert_string_equal(mk_path_relative("logs/@wave", "logs").text, "./@wave");
    assert_string_equal(mk_path_relative("logs/-", "logs").text, "./-");
    assert_string_equal(mk_path_relative("logs/a@b", "logs").text, "a@b");
}

/* A short input has a small hash table, where one address in a few hundred would matter. */
static void compression_does_not_depend_on_an_address(void **state) {
    uint8_t input[] = "\2QRSTUVWXYZ\2abcdefghij\2abcdefgRSTUVWXYZgiabfjchdbj\2aeichgfedcba";
    MkBuffer first = {0};
    for (int i = 0; i < 2000; i++) {
        MkBuffer next = {0};
        /* A block that stays allocated moves the compressor's memory to a new address. */
        until_the_end(malloc(100000), free);
        mk_deflate(input, sizeof input, i == 0 ? &first : &next);
        assert_true(i == 0 ||
                    (next.size == first.size && memcmp(next.data, first.data, first.size) == 0));
        mk_buffer_free(&next);
    }
    mk_buffer_free(&first);
}

RUN_TESTS(TEST(copies_of_a_list_grow_apart), TEST(an_input_is_found_whenever_it_was_added),
          TEST(a_file_is_never_spelt_like_an_example),
          TEST(compression_does_not_depend_on_an_address), TEST(encodings_are_settled),
          TEST(numbers_are_whole_and_finite), TEST(the_nearest_name_is_suggested),
          TEST(text_stays_text), TEST(a_batch_is_written_together_or_not_at_all),
          TEST(a_replaced_file_keeps_its_link_and_mode))
