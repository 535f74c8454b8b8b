/* What the first release read and wrote must still open and give the same results. These tests see
 * the program only from outside, as a user does, so that no change to the source has to touch them.
 * tests/released/v1/README.md describes the files. */
#include "support/support.h"

#define ROBOT "../inputs/robot.lua "
#define RENDER "manikin render " ROBOT

/* Prints each place where $now departs from $released. An object may have gained keys, and a number
 * may be off in the last digits of a float, because another libm rounds differently. */
static const char departures[] =
    "def departures($old; $new; $at):\n"
    "  if ($old | type) != ($new | type) then \"\\($at) was \\($old), is \\($new)\"\n"
    "  elif ($old | type) == \"object\" then\n"
    "    ($old | keys[]) as $key | \"\\($at).\\($key)\" as $here |\n"
    "    if $new | has($key) then departures($old[$key]; $new[$key]; $here)\n"
    "    else \"\\($here) is gone\" end\n"
    "  elif ($old | type) == \"array\" then\n"
    "    if ($old | length) != ($new | length) then \"\\($at) has another length\"\n"
    "    else ($old | keys[]) as $i | departures($old[$i]; $new[$i]; \"\\($at)[\\($i)]\") end\n"
    "  elif $old == $new then empty\n"
    "  elif ($old | type) == \"number\" and\n"
    "       ($old - $new | fabs) <= 2e-5 + 2e-6 * ($old | fabs) then empty\n"
    "  else \"\\($at) was \\($old), is \\($new)\" end;\n"
    /* The wording of findings is not promised, and --resume is the judge of a fingerprint. */
    "departures($released | map(del(.puppets?[]?.findings[][\"message\", \"cure\"],\n"
    "                               .sheet?.fingerprint)); $now; \"\")\n";

/* Commands run in a copy of outputs/, because the stored files name the inputs from there. */
#define HERE "cd outputs && "

static void copy_release(void) {
    run(0, "cp -R \"$ROOT/tests/released/v1/.\" . && chmod -R u+w .");
    put("departures.jq", departures);
}

static void assert_same_json(const char *released, const char *now) {
    const Run found =
        run(0, "jq -nr --slurpfile released %s --slurpfile now %s -f departures.jq", released, now);
    if (*found.out)
        fail_msg("%s departs from %s:\n%.3000s", now, released, found.out);
}

static void assert_same_picture(const char *released, const char *now) {
    /* Neighbouring part numbers are within the default tolerance of each other. */
    run(0, "manikin compare %s %s%s", released, now,
        strstr(released, ".id.png") ? " --tolerance 0" : "");
}

/* A trace is compared word by word, so that its numbers get the tolerance too. Its reason why a
 * click toggled nothing is a message, whose wording may change. */
static void assert_same_trace(const char *released, const char *now) {
    const char *words = "sub(\"toggled nothing.*\"; \"-\") | [splits(\" +\") | tonumber? // .]";
    run(0, "jq -R '%s' %s >old-words.json && jq -R '%s' %s >new-words.json", words, released, words,
        now);
    assert_same_json("old-words.json", "new-words.json");
}

/* Compares each released file of that name with its counterpart in now/, and counts them. */
static int compare_each(const char *pattern, void (*assert_same)(const char *, const char *)) {
    /* The suite's files are left to `manikin test`, which is their only reader. */
    const char *names = run(0, HERE "find . -name '%s' ! -path './suite/*'", pattern).out;
    int count = 0;
    for (const char *end; (end = strchr(names, '\n')); names = end + 1, count++) {
        const char *name = text_of("%.*s", (int)(end - names), names);
        assert_same(text_of("outputs/%s", name), text_of("now/%s", name));
    }
    return count;
}

static void the_released_commands_give_the_released_results(void **state) {
    copy_release();
    run(0, "sh commands.sh now");
    /* The counts show up a file that was lost from the checkout. */
    assert_int_equal(compare_each("*.png", assert_same_picture), 30);
    assert_int_equal(compare_each("*.json", assert_same_json), 14);
    assert_int_equal(compare_each("*.jsonl", assert_same_json), 5);
    assert_int_equal(compare_each("*.trace", assert_same_trace), 1);
}

static void a_released_state_draws_its_picture_again(void **state) {
    copy_release();
    const char *const states[][2] = {
        {"rest", "rest"},   {"salute", "salute"},       {"kick", "kick"},    {"utf-16", "utf-16"},
        {"dance", "dance"}, {"typed", "typed-as-pose"}, {"exercise", "rest"}};
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        run(0, HERE RENDER "--strict --size 96x96 --pose %s.state.json -o ../again.png",
            states[i][0]);
        assert_same_picture(text_of("outputs/%s.png", states[i][1]), "again.png");
    }
}

static void a_released_state_serves_as_a_camera(void **state) {
    copy_release();
    run(0, HERE RENDER "--size 96x96 --pose ../inputs/poses/salute.json --camera salute.state.json "
                       "-o ../again.png");
    assert_same_picture("outputs/salute.png", "again.png");
}

static void a_released_manifest_draws_its_frames_again(void **state) {
    copy_release();
    run(0, HERE "cat shards/manifest.*.jsonl >../rows.jsonl");
    for (int index = 0; index < 4; index++) {
        put("pose.json",
            jq(text_of("select(.index == %d) | .pose + {camera}", index), "rows.jsonl"));
        run(0, HERE RENDER "--size 64x64 --look studio --aa 1 --pose ../pose.json -o ../again.png");
        assert_same_picture(text_of("outputs/shards/%06d.png", index), "again.png");
    }
}

static void the_recorded_log_meets_its_expectations(void **state) {
    copy_release();
    run(0, HERE "manikin replay " ROBOT "exercise.events --strict -o ../again.png --state "
                "../again.json");
    assert_same_picture("outputs/rest.png", "again.png");
    assert_same_json("outputs/exercise.state.json", "again.json");
}

static void the_released_suite_passes_and_is_left_as_it_was(void **state) {
    copy_release();
    run(0, HERE "manikin test suite --strict --junit ../junit.xml");
    assert_string_equal(run(0, "grep -c '<testcase' junit.xml").out, "4\n");
    run(0, HERE "manikin test suite --update");
    run(0, "diff -r \"$ROOT/tests/released/v1/outputs\" outputs");
}

/* A suite would pass without its .golden.json files, so only a change shows that they are read. */
static void a_released_golden_explains_a_failure_and_keeps_its_camera(void **state) {
    copy_release();
    run(0, "jq '{camera}' outputs/suite/fitted.golden.json >camera.json");
    assert_string_equal(jq(".camera.eye | length", "camera.json"), "3");
    const char *change = HERE "manikin test suite --filter fitted --set elbow#2=-130";
    const char *out = run(1, "%s", change).out;
    assert_contains(out, "forearm#2");
    assert_contains(out, "-70");
    run(0, "%s --update", change);
    assert_string_equal(jq(".state.joints[\"elbow#2\"].x", "outputs/suite/fitted.golden.json"),
                        "-130");
    assert_same_json("camera.json", "outputs/suite/fitted.golden.json");
}

static void released_frames_assemble_into_the_released_sheets(void **state) {
    copy_release();
    run(0, "jq -s 'sort_by(.index)[]' outputs/shards/manifest.*.jsonl >rows.jsonl");
    run(0, "manikin sheet --assemble outputs/shards --columns 2 -o random.png");
    assert_same_picture("outputs/random.png", "random.png");
    assert_same_json("rows.jsonl", "outputs/shards/manifest.jsonl");
    run(0, "manikin sheet --assemble outputs/frames -o frames.png");
    assert_same_picture("outputs/frames.png", "frames.png");
}

static void resuming_released_frames_draws_only_the_missing_one(void **state) {
    copy_release();
    const char *resume = HERE "manikin sheet " ROBOT "--cell 64x64 --aa 1 --poses "
                              "../inputs/poses/list.jsonl --poses ../inputs/poses/commas.csv "
                              "--poses ../inputs/poses/windows-1252.csv --camera "
                              "../inputs/cameras/eye.json --frames frames --resume";
    /* Git keeps no times, so they are set here in the order in which a run leaves them. */
    run(0, "mv outputs/frames/000004.png outputs/frames/manifest.jsonl . && "
           "touch -t 200101010000 outputs/frames/.manikin-frames && "
           "touch -t 200201010000 outputs/frames/*.png && touch -t 200301010000 since");
    run(2, "%s --set head=10", resume);
    run(0, "%s", resume);
    assert_string_equal(run(0, "find outputs/frames -name '*.png' -newer since").out,
                        "outputs/frames/000004.png\n");
    assert_same_picture("000004.png", "outputs/frames/000004.png");
    assert_same_json("manifest.jsonl", "outputs/frames/manifest.jsonl");
}

static void exit_statuses_keep_their_meanings(void **state) {
    copy_release();
    put("false.events", text_of("%sexpect undo 9\n", slurp("outputs/exercise.events")));
    put("bad.events", text_of("%sjuggle\n", slurp("outputs/exercise.events")));
    put("later.json", jq(".version = 1000", "outputs/rest.state.json"));
    const struct {
        int status;
        const char *command;
    } cases[] = {
        {0, RENDER "--size 64x64 --set head=999"},
        {1, "manikin compare rest.png kick.png"},
        {1, "manikin lint ../inputs/crate.lua"},
        {1, "manikin replay " ROBOT "../false.events"},
        {2, "manikin replay " ROBOT "../bad.events"},
        {2, RENDER "--size 64x64 --set head=999 --strict"},
        {2, RENDER "--set elbow=-20"},
        {2, RENDER "--pose ../later.json"},
        {2, RENDER "--pose missing.json"},
        {2, RENDER "--no-such-option"},
        {2, "rm shards/manifest.2-of-2.jsonl && manikin sheet --assemble shards"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        run(cases[i].status, HERE "%s", cases[i].command);
}

RUN_TESTS(TEST(the_released_commands_give_the_released_results),
          TEST(a_released_state_draws_its_picture_again), TEST(a_released_state_serves_as_a_camera),
          TEST(a_released_manifest_draws_its_frames_again),
          TEST(the_recorded_log_meets_its_expectations),
          TEST(the_released_suite_passes_and_is_left_as_it_was),
          TEST(a_released_golden_explains_a_failure_and_keeps_its_camera),
          TEST(released_frames_assemble_into_the_released_sheets),
          TEST(resuming_released_frames_draws_only_the_missing_one),
          TEST(exit_statuses_keep_their_meanings))
