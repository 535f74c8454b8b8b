#include "support/support.h"

#include "base/output.h"
#include "base/suggest.h"
#include "base/text_reader.h"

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

RUN_TESTS(TEST(encodings_are_settled), TEST(numbers_are_whole_and_finite),
          TEST(the_nearest_name_is_suggested), TEST(text_stays_text),
          TEST(a_batch_is_written_together_or_not_at_all),
          TEST(a_replaced_file_keeps_its_link_and_mode))
