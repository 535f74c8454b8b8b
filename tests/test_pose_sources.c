/* The files that hold many poses, tables above all. */
#include "support/support.h"

#include "documents/pose/pose_series.h"
#include "pipeline/options/options.h"

static bool describe(void *out, MkPose *pose, const char *name, MkDiag *diag) {
    mk_buffer_printf(out, "%s %g %g %g %g;", name, pose->values[0], pose->values[3],
                     pose->values[4], pose->position.x);
    return true;
}

/* Each pose as "name elbow head.x head.y position.x;", or else the error. */
static const char *poses_in(const char *path) {
    const MkShot *shot = load_body(
        "joint('left_elbow', root, {-90, 7, 90}) ball('b', joint('Head', root, nil, {-90, 0, 90}))",
        "");
    const MkOptions options = mk_options_default();
    MkBuffer out = {0};
    const bool ok =
        mk_poses_read(&(MkPoseReader){shot->rig, &shot->pose, &options.shot.load.import.script,
                                      describe, &out, listening()},
                      path);
    const char *text = text_of("%s", ok ? mk_buffer_text(&out) : heard());
    mk_buffer_free(&out);
    return text;
}

static const char *poses_of(const char *path, const char *text) {
    put(path, text);
    return poses_in(path);
}

#define BOTH "é -12.5 0 20 0;b 7 0 0 1.5;"
#define FIRST "{\"name\": \"é\", \"joints\": {\"left_elbow\": -12.5, \"Head\": {\"y\": 20}}}"
#define SECOND "{\"name\": \"b\", \"position\": [1.5, 0, 0]}"
#define TABLE "name,left_elbow,Head.y,position.x\né,-12.5,20,\nb,,,1.5\n"

static void every_kind_of_source_gives_the_same_poses(void **state) {
    const char *const sources[][2] = {
        {"p.json", "[" FIRST ",\n" SECOND "]"},
        {"p.jsonl", FIRST "\n\n" SECOND},
        {"lines.json", FIRST "\n" SECOND "\n"},
        {"p.CSV", TABLE},
        {"p.lua", "return {{name = 'é', joints = {left_elbow = -12.5, Head = {y = 20}}}, {name = "
                  "'b', position = {1.5, 0, 0}}}"},
    };
    for (size_t i = 0; i < MK_COUNT(sources); i++) {
        assert_string_equal(poses_of(text_of("d/%s", sources[i][0]), sources[i][1]), BOTH);
        assert_string_equal(poses_of("no-extension", sources[i][1]), BOTH);
    }
}

static void a_folder_is_read_in_natural_order(void **state) {
    put("d/pose10.json", "{}");
    put("d/pose2.lua", "return {}");
    put("d/notes.md", "not a pose");
    assert_string_equal(poses_in("d"), "pose2 7 0 0 0;pose10 7 0 0 0;");
    assert_contains(poses_of("e/empty.csv", "name,Head\n"), "there are no poses here");
}

static void stdin_takes_json_lines(void **state) {
    run(0, "printf '{\"name\": \"a\"}\\n{\"name\": \"b\"}\\n' | manikin sheet @humanoid --poses - "
           "--cell 8x8 --frames f");
    assert_string_equal(run(0, "jq -r .name f/manifest.jsonl").out, "a\nb\n");
}

static void tables_as_spreadsheets_save_them(void **state) {
    const char *const tables[] = {
        "\xEF\xBB\xBFname,left_elbow,Head.y,position.x\r\né,-12.5,20,\r\nb,,,1.5",
        "name;left_elbow;Head.y;position.x\n\xE9;-12,5;20\xB0;\nb;;;1,500\n",
        "sep=;\nname;left_elbow;Head.y;position.x;;\né;-12.5;20;;;\n;;;;;\nb;;;1.5;;\n",
        "name\tleft_elbow\tHead.y\tposition.x\né\t-12,5\t20\t\nb\t\t\t1,5\n",
        "\"name\",\"left_elbow\",\"Head.y\",\"position.x\"\n\"é\",\"-12,5\",\"20\",\"\"\n\n   "
        "\nb,,,\"1.5\"\n",
        "Poses for the head, by day,,,\nHead\n,,,\n NAME , Left Elbow (°),\u00A0head . Y "
        "[deg],Position.X\né, \u221212.5 ° ,+2e1 deg\nb,,,1.5\n",
    };
    for (size_t i = 0; i < MK_COUNT(tables); i++)
        assert_string_equal(poses_of("t.csv", tables[i]), BOTH);
    assert_string_equal(poses_of("t.csv", "name,Head\n\"a, \"\"b\"\"\nc\",3\n"),
                        "a, \"b\" c 7 3 0 0;");
    assert_string_equal(poses_of("t.csv", "left_elbow\n1,5\n"), " 1.5 0 0 0;");
}

static void a_row_of_totals_gets_a_warning(void **state) {
    put("t.csv", "name,head\na,3\nTOTAL,3\n");
    assert_contains(run(0, "manikin sheet @humanoid --poses t.csv --cell 8x8").err,
                    "t.csv:3: warning: the row 'Total'");
}

static void a_long_table_is_the_same_in_any_encoding(void **state) {
    run(0, "awk 'BEGIN { print \"name,Head\"; for (i = 0; i < 30000; i++) print \"Ċé\" i \",\" i "
           "%% 90 \"\\r\" }' >t.csv");
    const char *expected = poses_in("t.csv");
    assert_contains(expected, ";Ċé29999 7 29 0 0;");
    const char *const encodings[] = {"UTF-16", "UTF-16BE"};
    for (size_t i = 0; i < MK_COUNT(encodings); i++) {
        run(0, "iconv -f UTF-8 -t %s t.csv >wide.csv", encodings[i]);
        assert_true(strcmp(poses_in("wide.csv"), expected) == 0);
    }
}

static void what_is_ambiguous_names_the_row_and_column(void **state) {
    const char *const cases[][2] = {
        {"name,Head\na,1\nb,\"1,234\"\n",
         "t.csv:3: error: column 2 (Head): the comma in '1,234' may mark decimals or thousands"},
        {"Head;left_elbow\n1,5;1.234\n",
         "t.csv:2: error: column 2 (left_elbow): the table has decimal commas"},
        {"name,Head\na,12,5\n", "t.csv:2: error: column 3: '5' stands under no heading"},
        {"name,Head\n\"two\nlines\",1\nb,n/a\n",
         "t.csv:4: error: column 2 (Head): 'n/a' is not a number"},
        {"name,Head\na,nan\n", "'nan' is not a number"},
        {"title\nname,left_elbo\n", "t.csv:2: error: column 2 (left_elbo): the puppet has no joint "
                                    "'left_elbo'\n  did you mean 'left_elbow'?"},
        {"name,Head.w\n", "there is no axis 'w'"},
        {"Head,head.x\n1,2\n", "column 2 (head.x): column 1 means the same"},
        {"name,Head\n\"open,1\nb,2\n", "t.csv:2: error: a quote is not closed"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++)
        assert_contains(poses_of("t.csv", cases[i][0]), cases[i][1]);
    assert_string_equal(poses_of("t.csv", "name,Head\na,500\n"), "a 7 90 0 0;");
    assert_contains(heard(), "t.csv:2: warning: column 2 (Head): Head.x = 500 is out of range");
}

static void every_pose_is_checked_before_the_first_is_drawn(void **state) {
    put("p.jsonl", "{}\n{}\n{\"joints\": {\"tail\": 1}}\n");
    assert_contains(run(2, "manikin sheet @humanoid --poses p.jsonl --frames f").err,
                    "p.jsonl:3: error: joints.tail");
    put("p.jsonl", "{}\n{\"joints\": {\"neck\": 900}}\n");
    run(2, "manikin sheet @humanoid --poses p.jsonl --frames f --strict");
    assert_false(exists("f"));
}

RUN_TESTS(TEST(every_kind_of_source_gives_the_same_poses), TEST(a_folder_is_read_in_natural_order),
          TEST(stdin_takes_json_lines), TEST(tables_as_spreadsheets_save_them),
          TEST(a_row_of_totals_gets_a_warning), TEST(a_long_table_is_the_same_in_any_encoding),
          TEST(what_is_ambiguous_names_the_row_and_column),
          TEST(every_pose_is_checked_before_the_first_is_drawn))
