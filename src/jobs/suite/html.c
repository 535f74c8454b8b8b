#include "jobs/suite/reports.h"

#include "base/source.h"
#include "base/text.h"
#include "jobs/suite/outcome.h"

#include <string.h>

static void write_element(const char *tag, const char *text, MkBuffer *out) {
    mk_buffer_printf(out, "<%s>", tag);
    mk_escape(out, text, MK_MARKUP_XML);
    mk_buffer_printf(out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

/* Appends a word, quoted for a shell. With `is_glob`, wildcards are escaped too, so that the word
 * matches only itself as a pattern. */
static void add_quoted(const char *word, bool is_glob, MkBuffer *out) {
    const bool plain =
        word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")] ==
        '\0';
    mk_buffer_puts(out, plain ? "" : "'");
    for (; *word; word++) {
        if (*word == '\'')
            mk_buffer_puts(out, "'\\''");
        else
            mk_buffer_printf(out, "%s%c", is_glob && strchr("*?[\\", *word) ? "\\" : "", *word);
    }
    mk_buffer_puts(out, plain ? "" : "'");
}

static void add_option(const MkOption *option, const char *value, MkBuffer *out) {
    mk_buffer_printf(out, " --%s=", option->name);
    add_quoted(value, false, out);
}

static void add_document(const char *option, MkReference document, MkBuffer *out) {
    if (!document.text)
        return;
    mk_buffer_printf(out, " --%s=", option);
    add_quoted(document.text, false, out);
}

/* Writes the command that accepts a case. It repeats the options of this test run, since without
 * them it might accept a different picture from the one shown. */
static void write_command(const char *suite_path, const MkOptions *options, const char *name,
                          MkBuffer *out) {
    MkBuffer command = {0};
    mk_buffer_puts(&command, "manikin test ");
    add_quoted(suite_path, false, &command);
    add_document("pose", options->shot.pose.file, &command);
    add_document("camera", options->shot.camera.file, &command);
    mk_options_write(options, MK_IN_CASE, NULL, add_option, &command);
    mk_buffer_puts(&command, " --update --filter ");
    add_quoted(name, true, &command);
    mk_buffer_puts(out, "<p class=\"accept\">If this is right, accept it with ");
    write_element("code", mk_buffer_text(&command), out);
    mk_buffer_puts(out, "</p>\n");
    mk_buffer_free(&command);
}

static void write_picture(const json_t *picture, MkBuffer *out) {
    static const char *const views[] = {"expected", "actual", "difference", NULL};
    write_element("h3", mk_outcome_text(picture, "file"), out);
    write_element("p", mk_outcome_text(picture, "summary"), out);
    const json_t *explanation = json_object_get(picture, "explanation");
    mk_buffer_puts(out, "<ul>\n");
    for (size_t i = 0; i < json_array_size(explanation); i++)
        write_element("li", json_string_value(json_array_get(explanation, i)), out);
    mk_buffer_puts(out, "</ul>\n<div class=\"views\">\n");
    for (const char *const *view = views; *view; view++)
        if (json_object_get(picture, *view))
            mk_buffer_printf(out,
                             "<figure><figcaption>%s</figcaption><img class=\"%s\" alt=\"%s\" "
                             "src=\"data:image/png;base64,%s\"></figure>\n",
                             *view, *view, *view, mk_outcome_text(picture, *view));
    /* The page's script copies the sources of these two images from those above, so that each
     * picture is stored only once. */
    if (json_object_get(picture, "expected"))
        mk_buffer_puts(out, "<figure class=\"slider\"><figcaption>expected | actual</figcaption>"
                            "<div><img alt=\"expected\"><img alt=\"actual\"></div>"
                            "<input type=\"range\" value=\"50\" aria-label=\"Where expected gives "
                            "way to actual\"></figure>\n");
    mk_buffer_puts(out, "</div>\n");
}

static void write_failure(const json_t *outcome, const char *suite_path, const MkOptions *options,
                          MkBuffer *out) {
    mk_buffer_puts(out, "<section class=\"failed\">\n");
    write_element("h2", mk_outcome_text(outcome, "name"), out);
    if (*mk_outcome_text(outcome, "messages"))
        write_element("pre", mk_outcome_text(outcome, "messages"), out);
    const json_t *pictures = json_object_get(outcome, "pictures");
    for (size_t i = 0; i < json_array_size(pictures); i++)
        write_picture(json_array_get(pictures, i), out);
    if (json_is_true(json_object_get(outcome, "acceptable")))
        write_command(suite_path, options, mk_outcome_text(outcome, "name"), out);
    mk_buffer_puts(out, "</section>\n");
}

static void write_pass(const json_t *outcome, MkBuffer *out) {
    mk_buffer_puts(out, "<li>");
    mk_escape(out, mk_outcome_text(outcome, "name"), MK_MARKUP_XML);
    if (*mk_outcome_text(outcome, "messages"))
        write_element("pre", mk_outcome_text(outcome, "messages"), out);
    mk_buffer_puts(out, "</li>\n");
}

void mk_write_html_report(const json_t *outcomes, const char *suite_path, const MkOptions *options,
                          MkBuffer *out) {
    MkBuffer total = {0};
    mk_outcomes_write_total(outcomes, &total);
    mk_buffer_puts(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta "
                        "name=\"viewport\" content=\"width=device-width\">\n");
    write_element("title", mk_phrase("Manikin: %s", mk_buffer_text(&total)).text, out);
    mk_buffer_printf(out, "<style>\n%s</style>\n", mk_embedded_find("suite", "report_style")->data);
    write_element("h1", mk_buffer_text(&total), out);
    write_element("p class=\"suite\"", suite_path, out);
    mk_buffer_free(&total);

    for (size_t i = 0; i < json_array_size(outcomes); i++)
        if (mk_outcome_status(json_array_get(outcomes, i)) != MK_STATUS_OK)
            write_failure(json_array_get(outcomes, i), suite_path, options, out);
    if (mk_outcomes_count(outcomes, MK_STATUS_OK) > 0) {
        mk_buffer_puts(out, "<section class=\"passed\">\n<h2>Passed</h2>\n<ul>\n");
        for (size_t i = 0; i < json_array_size(outcomes); i++)
            if (mk_outcome_status(json_array_get(outcomes, i)) == MK_STATUS_OK)
                write_pass(json_array_get(outcomes, i), out);
        mk_buffer_puts(out, "</ul>\n</section>\n");
    }
    mk_buffer_printf(out, "<script>\n%s</script>\n</html>\n",
                     mk_embedded_find("suite", "report_script")->data);
}
