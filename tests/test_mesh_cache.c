/* Large OBJ files are read from a checked copy. */
#include "support/support.h"

/* Without shaders, the cache holds only meshes. */
#define RENDER                                                                                     \
    "MESA_SHADER_CACHE_DISABLE=true "                                                              \
    "XDG_CACHE_HOME=\"$PWD/cache\" manikin render p.lua --size 64x48 --camera iso -o "

/* A rippled sheet of over 1 MiB, in two materials. */
static void put_sheet(void) {
    run(0, "awk 'BEGIN { n = 160; print \"mtllib sheet.mtl\"; for (i = 0; i < n * n; i++) printf "
           "\"v %%f %%f %%f\\n\", i %% n, 9 * sin(i %% n / 9), i / n; "
           "for (i = 1; i < n * (n - 1); i++) { if (i %% 15000 == 1) print \"usemtl m\" i; if (i "
           "%% n) print \"f\", i, i + n, i + n + 1, i + 1 } }' >sheet.obj");
    put("sheet.mtl", "newmtl m1\nKd 1 0 0\nnewmtl m15001\nKd 0 1 0\n");
    put_puppet("p.lua", "root:add_child(gr.mesh('sheet', 's'))");
    run(0, RENDER "parsed.png");
}

/* A copy that is written again is a new file. */
static const char *copies(void) {
    return run(0, "stat -c '%%n %%z' cache/manikin/*").out;
}

static void the_copy_is_used_and_gives_the_same_picture(void **state) {
    put_sheet();
    const char *first = copies();
    run(0, RENDER "cached.png && cmp parsed.png cached.png");
    assert_string_equal(copies(), first);
    put("sheet.mtl", "newmtl m1\nKd 0 0 1\n"); /* it is no part of the copy */
    run(0, RENDER "blue.png && ! cmp -s parsed.png blue.png");
    assert_string_equal(copies(), first);
}

static void a_damaged_copy_is_rebuilt(void **state) {
    const char *const damages[] = {"truncate -s 0 $f", "truncate -s -1 $f", "echo >>$f",
                                   "printf 'xxxx' | dd of=$f bs=1 seek=9000 conv=notrunc"};
    put_sheet();
    run(0, "cp cache/manikin/* good");
    for (size_t i = 0; i < MK_COUNT(damages); i++)
        assert_string_equal(
            run(0,
                "f=$(echo cache/manikin/*); (%s) 2>/dev/null; ! cmp -s good $f && " RENDER
                "again.png && cmp parsed.png again.png && cmp good $f",
                damages[i])
                .err,
            "");
}

static void an_edit_that_keeps_the_size_and_date_is_noticed(void **state) {
    put_sheet();
    run(0, "cp -p sheet.obj old; sed 's/usemtl m1$/usemtl m2/' old >sheet.obj; touch -r old "
           "sheet.obj; " RENDER "edited.png && ! cmp -s parsed.png edited.png");
}

static void a_cache_that_cannot_be_written_only_costs_time(void **state) {
    put_sheet();
    assert_string_equal(run(0, "rm -r cache; mkdir cache; touch cache/manikin; " RENDER
                               "again.png && cmp parsed.png again.png")
                            .err,
                        "");
}

static void small_meshes_leave_nothing_behind(void **state) {
    put("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    put_puppet("p.lua", "part('sheet', 's')");
    run(0, RENDER "a.png");
    assert_false(exists("cache/manikin"));
}

static void the_least_recently_used_copies_make_room(void **state) {
    put_sheet();
    /* The sheet's copy is the oldest, but is then used. The others are sparse, and take no space.
     */
    const char *used = run(0, "cd cache/manikin; ls; touch -d '9 days ago' *").out;
    run(0, "cd cache/manikin; for n in 1 2 3; do f=old-000000000000000$n; truncate -s 400M $f; "
           "touch -d \"$n days ago\" $f; done; touch -d '99 days ago' readme");
    run(0, RENDER "a.png");
    put_puppet("p.lua", "root:add_child(gr.mesh('other', 's'))");
    run(0, "cp sheet.obj other.obj && " RENDER "a.png");
    const char *left = run(0, "ls cache/manikin").out;
    assert_contains(left, used);
    assert_contains(left, "old-0000000000000001\nold-0000000000000002\nreadme\n");
    assert_string_equal(run(0, "ls cache/manikin | wc -l").out, "5\n");
}

RUN_TESTS(TEST(the_least_recently_used_copies_make_room),
          TEST(the_copy_is_used_and_gives_the_same_picture), TEST(a_damaged_copy_is_rebuilt),
          TEST(an_edit_that_keeps_the_size_and_date_is_noticed),
          TEST(a_cache_that_cannot_be_written_only_costs_time),
          TEST(small_meshes_leave_nothing_behind))
