/* The rules of docs/architecture.md. */
#include "support/support.h"

#include "base/path.h"

/* A folder may include itself and the rows above it. */
static const char *const rows[] = {"base",
                                   "image",
                                   "mesh",
                                   "render",
                                   "rig",
                                   "import",
                                   "scene",
                                   "interact",
                                   "formats",
                                   "options",
                                   "shot",
                                   "replay",
                                   "lint suite sheet film",
                                   "cli",
                                   "window manual"};

static int row_of(const char *folder) {
    for (int row = 0; row < (int)MK_COUNT(rows); row++)
        if (strstr(text_of(" %s ", rows[row]), text_of(" %s ", folder)))
            return row;
    fail_msg("src/%s has no row", folder);
    return -1;
}

static void includes_point_one_way(void **state) {
    char *pairs = until_the_end(
        strdup(run(0, "cd \"$ROOT/src\" && grep -r '^#include \"' . | "
                      "sed -E 's|^\\./([^/]*)/[^\"]*\"([^/\"]*).*|\\1 \\2|' | sort -u")
                   .out),
        free);
    size_t count = 0;
    for (char *included; (included = mk_next_line(&pairs)); count++) {
        const char *folder = strsep(&included, " ");
        if (strcmp(folder, included) != 0 && row_of(included) >= row_of(folder))
            fail_msg("src/%s includes src/%s", folder, included);
    }
    assert_true(count > MK_COUNT(rows));
}

static const char *folders_with(const char *pattern) {
    return run(0, "cd \"$ROOT/src\" && grep -rlE --include='*.[ch]' '%s' . | cut -d/ -f2 | sort -u",
               pattern)
        .out;
}

static void only_script_knows_lua(void **state) {
    assert_string_equal(folders_with("<lua|<lauxlib|lua_State"), "import\n");
}

static void only_gl_calls_gl(void **state) {
    assert_string_equal(folders_with("<E?GL/|gl->[A-Z]|gl\\.[A-Z]"), "render\n");
}

static void only_cli_prints_or_exits(void **state) {
    assert_string_equal(folders_with("\\b(f?printf|f?puts|perror|exit|abort)\\(|STDERR_FILENO"),
                        "cli\n");
}

RUN_TESTS(TEST(includes_point_one_way), TEST(only_script_knows_lua), TEST(only_gl_calls_gl),
          TEST(only_cli_prints_or_exits))
