/* Folders of frames: labels, workers, interruptions and shards. */
#include "support/support.h"

#define FRAMES "manikin sheet @humanoid --cell 48x64 --random 7 --views 2 --pass id,depth "

static void a_row_of_the_manifest_draws_its_frame_again(void **state) {
    run(0, FRAMES "--random-camera --seed 3 --pass id,depth,normal --frames f");
    assert_string_equal(run(0, "cd f && LC_ALL=C ls 000009*").out,
                        "000009.depth.pfm\n000009.id.png\n000009.normal.png\n000009.png\n");
    run(0, "jq 'select(.index == 9)' f/manifest.jsonl >row.json && jq '.pose + {camera}' row.json "
           ">p.json");
    const char *const passes[][2] = {
        {"color", "png"}, {"id", "id.png"}, {"depth", "depth.pfm"}, {"normal", "normal.png"}};
    for (size_t i = 0; i < MK_COUNT(passes); i++)
        run(0,
            "manikin render @humanoid --size 48x64 --look studio --pose p.json --keypoints k.json "
            "--pass %s -o r.%s && cmp r.%s f/000009.%s",
            passes[i][0], passes[i][1], passes[i][1], passes[i][1]);
    assert_string_equal(jq(".keypoints", "row.json"), jq(".", "k.json"));
    assert_string_equal(run(0, "jq -s 'map(.camera.eye) | unique | length' f/manifest.jsonl").out,
                        "14\n");
}

static void the_matrices_take_a_keypoint_to_its_pixel(void **state) {
    run(0, FRAMES "--frames f");
    assert_string_equal(run(0, "jq -s 'def times($m): . as $v | $m | map([., $v] | transpose | "
                               "map(.[0] * .[1]) | add); "
                               "map(. as $r | .keypoints[] | .pixel as $p | .world + [1] | "
                               "times($r.view_matrix) | times($r.projection_matrix) | "
                               "((1 + .[0] / .[3]) * 24 - $p[0] | fabs), ((1 - .[1] / .[3]) * 32 - "
                               "$p[1] | fabs)) | max < 0.001' f/manifest.jsonl")
                            .out,
                        "true\n");
}

static void the_bounding_box_holds_the_figure_tightly(void **state) {
    const char *const runs[] = {"@humanoid --random 4 --random-camera",
                                "@humanoid --random 4 --camera iso",
                                "\"$ROOT/golden/meshes.lua\" --views 4"};
    for (size_t i = 0; i < MK_COUNT(runs); i++) {
        run(0, "manikin sheet %s --aa 8 --background transparent --frames f", runs[i]);
        for (int cell = 0; cell < 4; cell++) {
            const MkRect drawn = covered_area(read_png(text_of("f/%06d.png", cell)));
            assert_string_equal(
                run(0,
                    "jq 'select(.index == %d).bbox | [%d - .[0], %d - .[1], .[0] + .[2] - %d, .[1] "
                    "+ .[3] - %d] | min >= 0 and max <= 1' f/manifest.jsonl",
                    cell, drawn.x, drawn.y, drawn.x + drawn.width, drawn.y + drawn.height)
                    .out,
                "true\n");
        }
    }
}

static void the_number_of_jobs_changes_no_byte(void **state) {
    run(0, FRAMES "--jobs 1 --frames a -o a/s.png && " FRAMES
                  "--jobs 3 --frames b -o b/s.png && diff -r a b");
}

static void shards_under_gnu_parallel_give_the_bytes_of_one_run(void **state) {
    run(0, FRAMES "--frames whole -o whole/s.png --atlas whole/s.json --labels --columns 4");
    run(0, "HOME=$PWD parallel " FRAMES "--jobs 1 --frames parts --shard {}/3 ::: 1 2 3");
    assert_string_equal(run(0, "jq -sc 'map(.index)' parts/manifest.2-of-3.jsonl").out,
                        "[1,4,7,10,13]\n");
    run(0, "manikin sheet --assemble parts -o parts/s.png --atlas parts/s.json --labels --columns "
           "4 && diff -r -x 'manifest.*-of-*' whole parts");
    run(0, "manikin sheet --assemble whole --labels --columns 4 && cmp sheet.png whole/s.png");
}

static void assembly_says_what_is_missing(void **state) {
    run(0, FRAMES "--frames f --shard 1/2");
    assert_contains(run(2, "manikin sheet --assemble f").err, "shard 2/2 has not finished");
    run(0, FRAMES "--frames g --shard 2/2 --seed 1 && cp g/* f");
    assert_contains(run(2, "manikin sheet --assemble f").err, "made from other inputs");
    run(0, FRAMES "--frames f --shard 2/2 && rm f/000005.id.png");
    assert_contains(run(2, "manikin sheet --assemble f").err, "000005.id.png is missing");
    assert_false(exists("f/manifest.jsonl") || exists("sheet.png"));
    run(0, FRAMES "--frames many --shard 20/20 && test ! -s many/manifest.20-of-20.jsonl");
}

static void resume_draws_only_what_is_missing(void **state) {
    run(0, FRAMES "--frames whole -o whole.png && " FRAMES
                  "--frames f --resume && rm f/manifest.jsonl f/000003.png f/000004.id.png");
    const char *kept = run(0, "ls -i f/000003.id.png f/000004.png").out;
    run(0, FRAMES "--frames f --resume -o s.png && diff -r whole f && cmp whole.png s.png");
    assert_string_equal(run(0, "ls -i f/000003.id.png f/000004.png").out, kept);
}

static void resume_refuses_frames_of_other_inputs(void **state) {
    const char *const changes[] = {"--seed 1",   "-D head=1.1",   "--cell 48x65",
                                   "--aa 3",     "--elevation 1", "--set neck=2",
                                   "--random 8", "--pass id",     "--random-camera"};
    const char *before = run(0, FRAMES "--frames f && cksum f/*").out;
    for (size_t i = 0; i < MK_COUNT(changes); i++)
        assert_contains(run(2, FRAMES "--frames f --resume %s", changes[i]).err,
                        "made from another puppet, other poses or other options");
    assert_string_equal(run(0, "cksum f/*").out, before);
}

static void resume_does_not_trust_an_earlier_runs_leftovers(void **state) {
    run(0, FRAMES "--frames whole && " FRAMES "--frames f --seed 9 && " FRAMES
                  "--frames f --shard 1/2 && " FRAMES "--frames f --resume");
    run(0, "diff -r -x '.manikin-frames' -x 'manifest.1-of-2.jsonl' whole f");
}

static void an_earlier_runs_leftovers_are_pointed_out(void **state) {
    const char *draw = "manikin sheet @humanoid --cell 32x32 --frames f";
    run(0, "%s --random 3 --pass id && touch f/000009.txt", draw);
    assert_lacks(run(0, "%s --random 3 --pass id --seed 1", draw).err, "earlier");
    assert_contains(run(0, "%s --random 2 --strict", draw).err,
                    "000000.id.png: note: this file and 3 more are an earlier run's");
    assert_contains(run(0, "%s --random 2 --resume", draw).err, "and 3 more are an earlier run's");
}

static void options_of_single_pictures_are_turned_away_with_a_cure(void **state) {
    assert_contains(run(2, "manikin sheet @humanoid --size 64x64").err, "--cell");
    assert_contains(run(2, "manikin sheet @humanoid --pass depth -o d.pfm").err, "--frames DIR");
}

#define LONG_RUN "manikin sheet @humanoid --cell 64x64 --random 2000 --jobs 2 --frames f "
#define UNTIL_A_FRAME "while [ ! -e f/000005.png ] && kill -0 $!; do sleep 0.01; done; "

static void assert_only_whole_frames(void) {
    assert_string_equal(run(0, "ls -A f | grep -v '^[0-9]*.png$'").out, ".manikin-frames\n");
    run(0, "for file in f/*.png; do tail -c 8 $file | grep -qa IEND || exit; done");
}

static void an_interrupted_run_leaves_whole_files_and_can_go_on(void **state) {
    run(130,
        "env --default-signal=INT setsid " LONG_RUN "& " UNTIL_A_FRAME "kill -INT -$!; wait $!");
    assert_only_whole_frames();
    assert_string_equal(run(0, LONG_RUN "--resume && ls f | wc -l").out, "2001\n");
}

/* A worker that dies between two cells loses nothing and is replaced, so one kill may not do. */
static void a_worker_that_dies_fails_the_run_and_names_the_cell(void **state) {
    /* LeakSanitizer checks at exit from a child process, and waits for ever if the loop kills that.
     */
    const char *said =
        run(3, "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 " LONG_RUN "& " UNTIL_A_FRAME
               "while pkill -KILL -o -P $!; do sleep 0.05; done; wait $!")
            .err;
    assert_contains(said, "the worker died that was drawing cell ");
    assert_only_whole_frames();
}

static void a_write_that_fails_leaves_no_fragment(void **state) {
    /* The frames fit under this limit on a file's size, and the manifest soon does not. */
    assert_contains(run(3, "ulimit -f 100; MESA_SHADER_CACHE_DISABLE=true " LONG_RUN).err,
                    "manifest.jsonl: error: cannot write");
    assert_only_whole_frames();
    assert_contains(run(3, "rm -r f; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true " LONG_RUN).err,
                    "000000.png: error: cannot write");
    assert_string_equal(run(0, "ls -A f").out, ".manikin-frames\n");
}

static void a_terminal_gets_a_progress_bar(void **state) {
    assert_contains(run(0, "script -qec '" FRAMES "--frames f' /dev/null").out, "/s  0:");
    assert_string_equal(run(0, "script -qec '" FRAMES "--frames f --quiet' /dev/null").out, "");
    assert_string_equal(run(0, FRAMES "--frames f").err, "");
}

static void a_film_and_a_sheet_do_not_share_a_folder(void **state) {
    const char *const film = "manikin animate @pendulum --size 8x8 ";
    const char *const runs[] = {LONG_RUN, text_of("%s --to 9000 -o f/", film)};
    for (size_t i = 0; i < MK_COUNT(runs); i++)
        for (size_t j = 0; j < MK_COUNT(runs); j++) {
            if (i + j == 0)
                continue;
            const Run second = run(2,
                                   "rm -rf f; %s & " UNTIL_A_FRAME
                                   "kill -STOP $!; %s --count 2 -o f/own%%d.png && timeout 20 %s; "
                                   "status=$?; kill -KILL $!; exit $status",
                                   runs[i], film, runs[j]);
            assert_contains(second.err, "another run is using this folder");
        }
}

static void a_frame_that_was_written_over_is_not_current(void **state) {
    run(0, FRAMES "--frames f && cp -r f clean && cp f/000002.id.png f/000004.id.png");
    run(0, "manikin animate @pendulum --size 48x64 --count 2 -o f/");
    assert_contains(run(0, "manikin sheet --assemble f").err,
                    "f/000000.png: warning: this frame has changed");
    run(0, FRAMES "--frames f --resume && diff -r f clean");
}

RUN_TESTS(TEST(a_frame_that_was_written_over_is_not_current),
          TEST(a_film_and_a_sheet_do_not_share_a_folder),
          TEST(a_row_of_the_manifest_draws_its_frame_again),
          TEST(the_matrices_take_a_keypoint_to_its_pixel),
          TEST(the_bounding_box_holds_the_figure_tightly), TEST(the_number_of_jobs_changes_no_byte),
          TEST(shards_under_gnu_parallel_give_the_bytes_of_one_run),
          TEST(assembly_says_what_is_missing), TEST(resume_draws_only_what_is_missing),
          TEST(resume_refuses_frames_of_other_inputs),
          TEST(resume_does_not_trust_an_earlier_runs_leftovers),
          TEST(an_earlier_runs_leftovers_are_pointed_out),
          TEST(options_of_single_pictures_are_turned_away_with_a_cure),
          TEST(an_interrupted_run_leaves_whole_files_and_can_go_on),
          TEST(a_worker_that_dies_fails_the_run_and_names_the_cell),
          TEST(a_write_that_fails_leaves_no_fragment), TEST(a_terminal_gets_a_progress_bar))
