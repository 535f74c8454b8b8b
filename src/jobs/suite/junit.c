#include "jobs/suite/reports.h"

#include "base/text.h"
#include "jobs/suite/outcome.h"

#include <string.h>

static void write_attribute(const char *name, const char *value, MkBuffer *out) {
    mk_buffer_printf(out, " %s=\"", name);
    mk_escape(out, value, MK_MARKUP_XML);
    mk_buffer_puts(out, "\"");
}

static void write_case(const json_t *outcome, const char *suite_path, MkBuffer *out) {
    const MkStatus status = mk_outcome_status(outcome);
    mk_buffer_puts(out, "    <testcase");
    write_attribute("classname", suite_path, out);
    write_attribute("name", mk_outcome_text(outcome, "name"), out);
    if (status == MK_STATUS_OK) {
        mk_buffer_puts(out, "/>\n");
        return;
    }
    MkBuffer details = {0};
    mk_outcome_write_details(outcome, &details);
    const char *text = mk_buffer_text(&details);
    const char *first = text + strspn(text, " ");
    const char *element = status == MK_STATUS_CHECK_FAILED ? "failure" : "error";
    mk_buffer_printf(out, ">\n      <%s", element);
    write_attribute("message", mk_phrase("%.*s", (int)strcspn(first, "\n"), first).text, out);
    mk_buffer_puts(out, ">");
    mk_escape(out, text, MK_MARKUP_XML);
    mk_buffer_printf(out, "</%s>\n    </testcase>\n", element);
    mk_buffer_free(&details);
}

void mk_write_junit(const json_t *outcomes, const char *suite_path, MkBuffer *out) {
    const size_t count = json_array_size(outcomes);
    const size_t failures = mk_outcomes_count(outcomes, MK_STATUS_CHECK_FAILED);
    const MkPhrase totals =
        mk_phrase("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", count, failures,
                  count - failures - mk_outcomes_count(outcomes, MK_STATUS_OK));
    mk_buffer_printf(out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite",
                     totals.text);
    write_attribute("name", suite_path, out);
    mk_buffer_printf(out, " %s>\n", totals.text);
    for (size_t i = 0; i < count; i++)
        write_case(json_array_get(outcomes, i), suite_path, out);
    mk_buffer_puts(out, "  </testsuite>\n</testsuites>\n");
}
