/* Under ulimit -v, which a sanitizer cannot live with. */
#include "support/support.h"

static void each_cap_gives_a_picture_or_one_message(void **state) {
    int pictures = 0;
    int failures = 0;
    run(0, "manikin render @humanoid -o free.png");
    const int first_backend = has_osmesa() ? 0 : 1;
    /* A newer LLVM maps more, so the caps go on rising until one is enough. */
    for (int mib = 30; mib < 330 || (pictures == 0 && mib < 700); mib += mib < 190 ? 80 : 7) {
        for (int i = first_backend; i < 2; i++) {
            put("out/a.png", "earlier");
            const Run ran = run(0,
                                "ulimit -v %d; timeout 60 manikin render @humanoid -o out/a.png "
                                "--backend %s; echo $?",
                                mib * 1024, i ? "egl" : "osmesa");
            assert_string_equal(run(0, "ls -A out").out, "a.png\n");
            if (strcmp(ran.out, "0\n") == 0) {
                run(0, "cmp out/a.png free.png");
                pictures++;
                continue;
            }
            assert_string_equal(ran.out, "3\n");
            assert_contains(ran.err, "memory");
            assert_non_null(strstr(ran.err, "manikin: error: "));
            assert_null(strstr(strstr(ran.err, "manikin: error: ") + 1, "manikin: error: "));
            assert_string_equal(slurp("out/a.png"), "earlier");
            failures++;
        }
    }
    assert_true(pictures > 0 && failures > 0);
}

static void a_picture_that_does_not_fit_is_the_machines_fault(void **state) {
    assert_contains(run(3, "ulimit -v 600000; manikin render @a3mark --size 16000x16000").err,
                    "out of memory");
    assert_contains(run(3, "ulimit -v 600000; manikin sheet @a3mark --random 4000").err,
                    "out of memory");
    assert_string_equal(run(0, "ls").out, "");
}

static void input_past_a_limit_is_refused_at_once(void **state) {
    run(0, "truncate -s 65M big.lua big.json big.events && truncate -s 1025M big.obj big.png");
    run(0, "{ printf name; head -c 20000000 /dev/zero | tr '\\0' ,; } >wide.csv; head -c 100000 "
           "/dev/zero | tr '\\0' "
           "[ >deep.json");
    run(0, "jq -n '{cases: [range(10001) | {name: tostring}]}' >many.json");
    run(0, "{ echo v 0 0 0; printf f; yes ' 1' | head -n 4097 | tr -d '\\n'; } >polygon.obj");
    put_puppet("mesh.lua", "root:add_child(gr.mesh(gr.params.id, 'm'))");
    put_puppet("name.lua", "gr.node(('n'):rep(256))");
    put_puppet("ids.lua", "for i = 0, 4096 do gr.mesh('m' .. i, 'm') end");
    put("steps.events", "size 9 9\ndrag left 0 0 1 1 1000001\n");
    const char *const cases[][2] = {
        {"render big.lua", "at most 64 MiB"},
        {"render /dev/zero", "at most 64 MiB"},
        {"render @a3mark --pose big.json", "at most 64 MiB"},
        {"render @a3mark --pose deep.json", "depth"},
        {"replay @a3mark big.events", "at most 64 MiB"},
        {"replay @a3mark steps.events", "1 to 1000000"},
        {"test big.json", "at most 64 MiB"},
        {"test many.json", "at most 10000 cases"},
        {"render mesh.lua -D id=big", "at most 1024 MiB"},
        {"render mesh.lua -D id=polygon", "at most 4096 corners"},
        {"render name.lua", "at most 255 bytes"},
        {"render ids.lua", "at most 4096 mesh ids"},
        {"compare big.png big.png", "at most 1024 MiB"},
        {"sheet @a3mark --poses wide.csv", "at most 16384 cells"},
        {"render @a3mark --size 65535x65535", "at most 268435456 pixels"},
        {"sheet @a3mark --random 100000000 --views 2 --frames f", "100000000 that a run may have"},
    };
    for (size_t i = 0; i < MK_COUNT(cases); i++)
        assert_contains(run(2, "ulimit -v 500000; ulimit -t 10; manikin %s", cases[i][0]).err,
                        cases[i][1]);
}

RUN_TESTS(TEST(each_cap_gives_a_picture_or_one_message),
          TEST(a_picture_that_does_not_fit_is_the_machines_fault),
          TEST(input_past_a_limit_is_refused_at_once))
