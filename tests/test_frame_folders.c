/* Whose frames a folder holds: changed inputs, damaged frames, runs at the same time, names that
 * clash, and the folders of release 0.1.0. */
#include "support/support.h"

#define DRAW "manikin sheet p.lua --cell 16x16 --aa 1 --jobs 1 --random 4 "
#define OTHER_INPUTS "made from another puppet, other poses or other options"

static void put_arm(const char *more) {
    put_puppet("p.lua", text_of("local j = joint('j', root, {-90, 0, 90}, {0, 0, 0}) "
                                "local b = box('b', j) b:scale(1, 3, 1) %s",
                                more));
}

static const char *inode_of(const char *path) {
    return run(0, "ls -i %s", path).out;
}

/* Gives a folder the form that release 0.1.0 would have left it in. */
static void make_released(const char *folder, const char *marker_suffix) {
    run(0,
        "cd %s && sed -i 's/ .*/%s/' .manikin-frames && sed -i 's/\"digest\": \"[^\"]*\", //' "
        "manifest*",
        folder, marker_suffix);
}

static void resume_refuses_faces_that_changed_their_material(void **state) {
    const char *start = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv -1 0 0\nusemtl a\n";
    put("m.mtl", "newmtl a\nKd 0 1 0\nnewmtl b\nKd 1 1 0\n");
    put("p.lua", "return gr.mesh('m', 'm')");
    put("m.obj", text_of("%sf 1 2 3\nusemtl b\nf 1 3 4\nf 5 1 4\n", start));
    run(0, DRAW "--frames f");
    put("m.obj", text_of("%sf 1 2 3\nf 1 3 4\nusemtl b\nf 5 1 4\n", start));
    assert_contains(run(2, DRAW "--frames f --resume").err, OTHER_INPUTS);
}

static void resume_refuses_changes_that_show_only_in_names_or_errors(void **state) {
    put_arm("");
    put_json("s.json", "{'actors': {'ann': {'puppet': 'p.lua'}}}");
    run(0, "manikin sheet s.json --cell 8x8 --views 1 --frames f && sed -i s/ann/bob/ s.json");
    assert_contains(run(2, "manikin sheet s.json --cell 8x8 --views 1 --frames f --resume").err,
                    OTHER_INPUTS);
    put("q.lua", "error('one')");
    assert_lacks(run(2, DRAW "q.lua --frames g").err, OTHER_INPUTS);
    put("q.lua", "error('two')");
    assert_contains(run(2, DRAW "q.lua --frames g --resume").err, OTHER_INPUTS);
}

static void resume_accepts_what_changes_no_frame(void **state) {
    put_arm("");
    run(0, DRAW "--frames f && mkdir there && mv f there/g && touch -t 199901010000 there/g/*");
    const char *kept = inode_of("there/g/000001.png");
    put_arm("-- a comment");
    run(0, "mv p.lua there && cd there && " DRAW "--frames g --resume --jobs 2 --shard 2/3");
    assert_string_equal(inode_of("there/g/000001.png"), kept);
}

static void a_half_redrawn_folder_resumes_after_a_copy(void **state) {
    put_arm("");
    run(0, DRAW "--frames f --seed 1 && " DRAW "--frames f --shard 1/2 && " DRAW "--frames whole");
    run(0, "cp -R f copy && touch copy/* && " DRAW "--frames copy --resume");
    run(0, "diff -r -x 'manifest.1-of-2.jsonl' whole copy");
}

static void resume_draws_damaged_frames_again(void **state) {
    put_arm("");
    run(0, DRAW "--pass depth --frames whole -o whole.png");
    for (int with_sheet = 0; with_sheet < 2; with_sheet++) {
        run(0, "rm -rf f && cp -R whole f && manikin render p.lua --size 90x90 -o f/000000.png && "
               "truncate -s -5 f/000001.png f/000001.depth.pfm && : >f/000002.png && "
               "printf XX | dd of=f/000003.png bs=1 seek=60 conv=notrunc");
        run(0, DRAW "--pass depth --frames f --resume %s && diff -r whole f",
            with_sheet ? "-o s.png" : "");
    }
    run(0, "cmp whole.png s.png");
}

static void an_earlier_runs_shards_are_never_assembled(void **state) {
    put_arm("");
    run(0, DRAW "--frames whole -o whole.png && for k in 1 2; do " DRAW
                "--seed 1 --frames f --shard $k/2; done && cp -R f old && " DRAW "--frames f");
    run(0, "manikin sheet --assemble f -o s.png && cmp s.png whole.png && diff -r whole f");
    /* Release 0.1.0 left their manifests in place. */
    run(0, "cp old/manifest.* f");
    make_released("f", " reused");
    assert_contains(run(2, "manikin sheet --assemble f").err,
                    "manifest.1-of-2.jsonl: error: this was made from other inputs");
}

static void any_finished_split_of_the_plan_assembles(void **state) {
    put_arm("");
    run(0, DRAW "--frames f --shard 1/2 && " DRAW "--frames f -o whole.png");
    run(0, "manikin sheet --assemble f -o s.png && cmp s.png whole.png");
    run(0, "mv f/manifest.jsonl . && for k in 1 2 3; do " DRAW "--frames f --shard $k/3; done");
    run(0, "manikin sheet --assemble f && cmp manifest.jsonl f/manifest.jsonl");
}

static void shards_gathered_without_the_marker_are_kept(void **state) {
    put_arm("");
    run(0, DRAW "--frames a --shard 1/2 && mkdir f && cp a/* f && " DRAW "--frames whole");
    const char *kept = inode_of("f/000002.png");
    assert_contains(run(2, DRAW "--frames f --resume --seed 1").err, OTHER_INPUTS);
    assert_false(exists("f/.manikin-frames"));
    run(0, DRAW "--frames f --shard 2/2 --resume && manikin sheet --assemble f");
    run(0, "diff -r -x 'manifest.*-of-*' whole f");
    assert_string_equal(inode_of("f/000002.png"), kept);
}

static void released_shards_assemble_with_new_ones(void **state) {
    run(0,
        "cp -R \"$ROOT/tests/released/v1/.\" . && chmod -R u+w . && cd outputs && "
        "rm shards/manifest.2-of-2.jsonl shards/00000[13].* && "
        "manikin sheet ../inputs/robot.lua --cell 64x64 --aa 1 --random 4 --seed 7 "
        "--random-camera --pass id --frames new --shard 2/2 && cp -R new/. shards && "
        "manikin sheet --assemble shards --columns 2 -o s.png && manikin compare random.png s.png");
}

static void a_released_folder_that_was_drawn_over_keeps_only_listed_frames(void **state) {
    put_arm("");
    run(0, DRAW "--frames whole && " DRAW "--frames old --seed 1 && " DRAW
                "--frames f --shard 1/2 && cp old/00000[13].png f");
    make_released("f", " reused");
    const char *kept = inode_of("f/000002.png");
    run(0, DRAW "--frames f --resume && diff -r -x 'manifest.1-of-2.jsonl' whole f");
    assert_string_equal(inode_of("f/000002.png"), kept);
}

#define LONG_RUN "manikin sheet p.lua --cell 16x16 --aa 1 --jobs 1 --random 30000 --frames f "
/* Starts a run and stops it in its tracks. Its process is then $!. */
#define HOLD_A_RUN                                                                                 \
    LONG_RUN "--shard 1/30 & while [ ! -e f/000000.png ] && kill -0 $!; do sleep 0.002; done; "    \
             "kill -STOP $!; "

static void a_folder_in_use_admits_only_its_own_shards(void **state) {
    put_arm("");
    const Run result = run(0, HOLD_A_RUN DRAW "--frames f; echo $?; " LONG_RUN
                                              "--shard 2/1000; echo $?; kill -KILL $!; wait; " DRAW
                                              "--frames f; echo $?");
    assert_string_equal(result.out, "2\n0\n0\n");
    assert_contains(result.err, "another run is using this folder");
}

static void a_run_notices_a_marker_that_was_replaced(void **state) {
    put_arm("");
    assert_contains(run(2, HOLD_A_RUN "echo 0123456789abcdef reused >m && mv m f/.manikin-frames; "
                                      "kill -CONT $!; wait $!")
                        .err,
                    "another run has taken this folder");
    assert_false(exists("f/manifest.1-of-30.jsonl"));
}

static void no_output_replaces_a_file_of_the_folder(void **state) {
    const char *const clashes[] = {"-o f/000001.png",
                                   "-o ./x/../f/000003.id.png",
                                   "-o link/000000.png",
                                   "-o s.png --atlas f/manifest.jsonl",
                                   "-o s.png --atlas f/manifest.1-of-2.jsonl",
                                   "-o s.png --atlas f/.manikin-frames"};
    put_arm("");
    run(0, DRAW "--pass id --frames whole && cp -R whole f && ln -s f link");
    for (size_t i = 0; i < MK_COUNT(clashes); i++) {
        assert_contains(run(2, DRAW "--pass id --frames f %s", clashes[i]).err, "needs this name");
        assert_contains(run(2, "manikin sheet --assemble f %s", clashes[i]).err, "needs this name");
    }
    run(0, "diff -r whole f");
    run(2, DRAW "--frames new -o new/000001.png");
    assert_false(exists("new"));
    run(0, DRAW "--frames new -o new/202601.png");
}

static void a_frame_that_is_an_input_is_not_drawn_over(void **state) {
    put_arm("");
    run(0, DRAW "--frames f && mv p.lua f/000002.png && cp -R f before");
    assert_contains(run(2, "manikin sheet f/000002.png --cell 8x8 --frames f").err,
                    "also an input");
    run(0, "diff -r before f");
}

RUN_TESTS(TEST(resume_refuses_faces_that_changed_their_material),
          TEST(resume_refuses_changes_that_show_only_in_names_or_errors),
          TEST(resume_accepts_what_changes_no_frame),
          TEST(a_half_redrawn_folder_resumes_after_a_copy), TEST(resume_draws_damaged_frames_again),
          TEST(an_earlier_runs_shards_are_never_assembled),
          TEST(any_finished_split_of_the_plan_assembles),
          TEST(shards_gathered_without_the_marker_are_kept),
          TEST(released_shards_assemble_with_new_ones),
          TEST(a_released_folder_that_was_drawn_over_keeps_only_listed_frames),
          TEST(a_folder_in_use_admits_only_its_own_shards),
          TEST(a_run_notices_a_marker_that_was_replaced),
          TEST(no_output_replaces_a_file_of_the_folder),
          TEST(a_frame_that_is_an_input_is_not_drawn_over))
