/* Outputs are whole, leave no drafts, and never overwrite each other. */
#include "support/support.h"

#include "base/input_files.h"
#include "base/output.h"

#define REPLAY "manikin replay @pendulum a.events "

/* strace refuses the calls that open the folder itself, as O_TMPFILE does. LeakSanitizer cannot run
 * in a traced process. */
#define WITHOUT_TMPFILE                                                                            \
    "strace -E ASAN_OPTIONS=exitcode=99:detect_leaks=0 -o trace -P \"$PWD/out\" -e trace=openat "  \
    "-e inject=openat:error=EOPNOTSUPP "

static void put_log(void) {
    run(0, "mkdir -p out; (echo size 16 16; seq -f 'snapshot %%g' 0 39) >a.events");
}

static void a_large_batch_has_no_names_until_it_is_committed(void **state) {
    enum { COUNT = 60 };
    run(0, "mkdir out; echo old >out/41; chmod 640 out/41");
    MkOutputs outputs = {0};
    for (int i = 0; i < COUNT; i++) {
        const char *text = text_of("%*s", i % 3 * i * 700, "");
        assert_true(mk_outputs_add(&outputs, text_of("out/%d", i), &(MkBuffer){0}, listening()));
        assert_true(mk_outputs_append(&outputs, (MkBytes){text, strlen(text)}, listening()));
        assert_true(mk_outputs_append(&outputs, (MkBytes){text_of("%02d", i), 2}, listening()));
    }
    assert_string_equal(run(0, "ls -A out; cat out/41").out, "41\nold\n");
    assert_true(mk_outputs_finish(&outputs, true, listening()));
    for (int i = 0; i < COUNT; i++)
        assert_string_equal(slurp(text_of("out/%d", i)),
                            text_of("%*s%02d", i % 3 * i * 700, "", i));
    assert_string_equal(run(0, "ls -A out | wc -l; stat -c %%a out/41").out, "60\n640\n");
}

static void a_signal_removes_drafts_that_have_names(void **state) {
    const char *const signals[] = {"INT", "TERM", "HUP"};
    put_log();
    /* The run waits for a reader of the pipe, with its drafts in place. */
    run(0, "mkfifo pipe");
    for (size_t i = 0; i < MK_COUNT(signals); i++)
        assert_string_equal(
            run(0,
                WITHOUT_TMPFILE
                "sh -c 'echo $$ >pid; exec env --default-signal " REPLAY
                "--snapshots out --state pipe' & "
                "while [ $(ls -A out | wc -l) -lt 17 ] && kill -0 $!; do sleep 0.02; done; "
                "ls -A out | wc -l; kill -%s $(cat pid); wait; ls -A out",
                signals[i])
                .out,
            "17\n");
}

static void the_next_run_removes_only_the_drafts_of_a_killed_one(void **state) {
    put("out/a.png", "earlier");
    run(137,
        "strace -o trace -e trace=/rename -e inject=/rename:signal=KILL:error=EIO manikin render "
        "@pendulum --size 8x8 -o out/a.png");
    assert_string_equal(run(0, "ls -A out | wc -l; cat out/a.png").out, "2\nearlier");
    run(0, "flock out/.manikin-* manikin render @pendulum --size 8x8 -o out/b.png && ls "
           "out/.manikin-*");
    run(0, "manikin render @pendulum --size 8x8 -o out/b.png");
    assert_string_equal(run(0, "ls -A out").out, "a.png\nb.png\n");
}

static void two_batches_share_a_folder_without_unnamed_files(void **state) {
    put_log();
    run(0,
        WITHOUT_TMPFILE REPLAY "--snapshots out -o out/film.apng --fps 2 && " REPLAY
                               "--snapshots usual -o usual/film.apng --fps 2 && diff -r out usual");
}

static void a_clash_of_names_is_refused_before_anything_is_written(void **state) {
    const char *const commands[] = {REPLAY "-o out/%d.png --snapshots out",
                                    REPLAY "-o out/f%d --state out/f1",
                                    REPLAY "-o out/ --keypoints link",
                                    REPLAY "-o out/a.gif --state new/../out/./a.gif",
                                    REPLAY "-o - --state /dev/fd/1",
                                    REPLAY "-o - --state s.json >s.json",
                                    "manikin test --report out --junit out/index.html"};
    put_log();
    run(0, "ln -s out/000002.png link");
    for (size_t i = 0; i < MK_COUNT(commands); i++)
        assert_contains(run(2, "%s", commands[i]).err, "two outputs would go to the same place");
    assert_contains(run(2, REPLAY "-o out/a.gif --state a.events").err, "also an input");
    assert_string_equal(run(0, "ls -A out").out, "");
    run(0, REPLAY "-o /dev/null --state /dev/null");
}

static void a_report_keeps_out_of_a_picture_on_stdout(void **state) {
    run(0,
        "manikin render @pendulum --size 8x8 -o a.png && manikin compare a.png a.png --diff d.png "
        "&& manikin compare a.png a.png --diff /dev/stdout | cmp - d.png");
}

static void only_a_command_with_a_depth_pass_suggests_one(void **state) {
    run(0, "manikin render @pendulum --size 8x8 -o a.png");
    const char *refusal = run(2, "manikin compare a.png a.png --diff d.pfm").err;
    assert_contains(refusal, "end the name in .png");
    assert_lacks(refusal, "--pass");
    assert_contains(run(2, "manikin render @pendulum -o d.pfm").err, "add --pass depth");
}

static void a_single_output_never_replaces_an_input(void **state) {
    static const char *const spellings[] = {"in.txt", "./in.txt", "link", "here/in.txt",
                                            "new/../in.txt"};
    put("in.txt", "kept");
    run(0, "ln -s in.txt link && ln -s . here");
    struct stat status;
    assert_int_equal(stat("in.txt", &status), 0);
    MkInputFiles inputs = {0};
    mk_input_files_add(&inputs, &status);
    for (size_t i = 0; i < MK_COUNT(spellings); i++) {
        MkDiag *diag = listening();
        diag->inputs = &inputs;
        assert_false(mk_output_write(spellings[i], &(MkBuffer){0}, diag));
        assert_contains(heard(), "also an input");
    }
    mk_input_files_free(&inputs);
    assert_string_equal(slurp("in.txt"), "kept");
}

RUN_TESTS(TEST(a_large_batch_has_no_names_until_it_is_committed),
          TEST(a_signal_removes_drafts_that_have_names),
          TEST(the_next_run_removes_only_the_drafts_of_a_killed_one),
          TEST(two_batches_share_a_folder_without_unnamed_files),
          TEST(a_clash_of_names_is_refused_before_anything_is_written),
          TEST(a_report_keeps_out_of_a_picture_on_stdout),
          TEST(only_a_command_with_a_depth_pass_suggests_one),
          TEST(a_single_output_never_replaces_an_input))
