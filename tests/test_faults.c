/* The machine lets us down. */
#include "support/support.h"

#include <unistd.h>

#define DRAW "manikin render @humanoid --size 400x300 "

static void assert_one_message(Run ran, const char *cause) {
    assert_contains(ran.err, cause);
    assert_null(strstr(strstr(ran.err, "error: ") + 1, "error: "));
}

static void a_full_disk_loses_nothing(void **state) {
    if (strcmp(run(0, "mkdir disk; unshare -rm mount -t tmpfs none disk; echo $?").out, "0\n") != 0)
        skip(); /* this system lets no one mount a disk of their own */
    const char *const commands[] = {
        DRAW "--state disk/state.json -o disk/a.png",
        "manikin sheet @humanoid -o disk/a.png --atlas disk/a.json",
        "manikin replay @humanoid @undo --snapshots disk -o disk/a.png"};
    for (size_t i = 0; i < MK_COUNT(commands); i++) {
        const Run ran =
            run(3,
                "unshare -rm sh -c 'mount -t tmpfs -o size=12k none disk && echo earlier "
                ">disk/a.png; %s; status=$?; ls -A disk; cat disk/a.png; exit $status'",
                commands[i]);
        assert_one_message(ran, "No space left on device");
        assert_string_equal(ran.out, "a.png\nearlier\n");
    }
}

/* Root may write anywhere, so it stands down. */
static const char *as_a_user(void) {
    run(0, "cp \"$(command -v manikin)\" . && chmod 755 . manikin");
    return geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups env "
                            "LSAN_OPTIONS=detect_leaks=0 PATH=. "
                          : "";
}

static void a_read_only_folder_is_reported(void **state) {
    put("locked/a.png", "earlier");
    run(0, "chmod 666 locked/a.png && chmod 555 locked");
    const Run ran = run(3, "%s" DRAW "-o locked/a.png", as_a_user());
    const Run frames = run(3, "%smanikin sheet @humanoid --frames locked/frames", as_a_user());
    run(0, "chmod 755 locked");
    assert_one_message(ran, "locked/a.png: error: cannot write: Permission denied");
    assert_one_message(frames, "Permission denied");
    assert_string_equal(run(0, "ls -A locked; cat locked/a.png").out, "a.png\nearlier");
}

static void an_unwritable_shader_cache_changes_nothing(void **state) {
    run(0, "mkdir -m 555 locked && " DRAW "-o usual.png");
    const Run ran = run(
        0, "HOME=$PWD/locked XDG_CACHE_HOME=$PWD/locked/cache %s" DRAW "-o - >a.png", as_a_user());
    assert_lacks(ran.err, "error");
    run(0, "cmp a.png usual.png");
}

static void two_outputs_cannot_share_stdout(void **state) {
    assert_one_message(run(2, DRAW "-o - --state -"), "stdout: error: two outputs");
}

static void a_closed_pipe_is_reported_once(void **state) {
    const char *const commands[] = {DRAW "-o - --state s.json", "manikin inspect @humanoid",
                                    "manikin replay @humanoid @undo --trace",
                                    "manikin lint @humanoid @humanoid"};
    run(0, "mkfifo pipe");
    for (size_t i = 0; i < MK_COUNT(commands); i++)
        assert_one_message(run(3, "exec 3<>pipe 4>pipe 3<&-; %s >&4", commands[i]), "Broken pipe");
    assert_false(exists("s.json"));
}

static void a_kill_in_mid_write_leaves_the_earlier_file(void **state) {
    put("out/a.png", "earlier");
    /* The first call of linkat comes when the new picture is written, and has no name yet. */
    run(137, "strace -o trace -e trace=linkat -e inject=linkat:signal=KILL " DRAW
             "-o out/a.png --state out/s.json");
    assert_string_equal(run(0, "ls -A out; cat out/a.png").out, "a.png\nearlier");
}

static void a_drivers_crash_is_the_machines_fault(void **state) {
    run(0, "mkdir faulty && cp \"$FAULTY_EGL_LIBRARY\" faulty/libEGL.so.1");
    assert_one_message(
        run(3, "ASAN_OPTIONS=handle_segv=0 LD_LIBRARY_PATH=faulty FAULTY_EGL=crash " DRAW
               "--backend egl"),
        "OpenGL driver crashed");
    assert_false(exists("humanoid.png"));
}

static void users_text_stays_text(void **state) {
    put_puppet("p.lua", "local j = gr.joint('\"<&\\\\\\27[2J\\n', {9, 0, -9}, {0, 0, 0}) "
                        "root:add_child(j) ball('b', j) print('\\27[2J')");
    const Run ran = run(
        1, "manikin inspect p.lua; manikin replay p.lua --exercise --trace; manikin lint p.lua");
    assert_contains(ran.out, "\\x1b[2J");
    assert_lacks(ran.out, "\033");
    assert_lacks(ran.err, "\033");
    run(0, "manikin inspect p.lua --json >a.json && manikin inspect p.lua --dot | dot -Tsvg | "
           "xmllint --noout --nonet -");
    assert_string_equal(jq(".joints[0].key", "a.json"), "\"\\\"<&\\\\\\u001b[2J\\n\"");
}

RUN_TESTS(TEST(a_full_disk_loses_nothing), TEST(a_read_only_folder_is_reported),
          TEST(an_unwritable_shader_cache_changes_nothing), TEST(two_outputs_cannot_share_stdout),
          TEST(a_closed_pipe_is_reported_once), TEST(a_kill_in_mid_write_leaves_the_earlier_file),
          TEST(a_drivers_crash_is_the_machines_fault), TEST(users_text_stays_text))
