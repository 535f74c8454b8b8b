#include "support/support.h"

static Run attempt(int status, const char *body, const char *options) {
    put_puppet("d/p.lua", body);
    return run(status, "manikin inspect d/p.lua %s", options);
}

static void endless_scripts_are_stopped(void **state) {
    const char *const loops[] = {
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "coroutine.wrap(function() while true do end end)()",
        "setmetatable({}, {__gc = function() while true do end end})",
        "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
        "string.rep('', 1 << 62)",
        "while true do print('more') end",
    };
    for (size_t i = 0; i < MK_COUNT(loops); i++)
        assert_contains(attempt(2, loops[i], "--script-time 0.2 -q").err,
                        "still running after 0.2 s");
    assert_contains(attempt(2, "\nwhile true do end", "").err,
                    "d/p.lua:2: error: the script is still running after 5 s");
}

static void greedy_scripts_are_stopped(void **state) {
    const char *const gluttons[] = {
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = {} end",
        "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1000) .. #t end) end",
        "pcall(string.rep, 'x', 1 << 30)",
        "while true do ball('b') end",
    };
    for (size_t i = 0; i < MK_COUNT(gluttons); i++) {
#ifdef __SANITIZE_ADDRESS__
        assert_contains(attempt(2, gluttons[i], "--script-memory 16 --script-time 60").err,
                        "d/p.lua:1: error: the script needs more than 16 MiB");
#else
        const Run result = attempt(2, gluttons[i], "--script-time 60");
        assert_contains(result.err, "d/p.lua:1: error: the script needs more than 512 MiB");
        assert_true(result.peak_mib < 1024);
#endif
    }
}

static void the_limits_can_be_moved(void **state) {
    attempt(2, "local s = ('x'):rep(3 << 20)", "--script-memory 2");
    attempt(0, "local s = ('x'):rep(3 << 20)", "--script-memory 9");
    attempt(0, "for i = 1, 200 do local garbage = {('x'):rep(1000):byte(1, -1)} end",
            "--script-memory 1");
    attempt(2, "ball('a') ball('b')", "--max-nodes 2");
    attempt(0, "ball('a') ball('b')", "--max-nodes 3");
}

static void doubling_instances_are_refused(void **state) {
    assert_contains(attempt(2,
                            "local n = gr.mesh('cube', 'c') for i = 1, 200 do local p = "
                            "gr.node('p') p:add_child(n) p:add_child(n) n = p end "
                            "root:add_child(n)",
                            "")
                        .err,
                    "more than 2000000 nodes, counting each instance");
}

static void the_machine_is_out_of_reach(void **state) {
    attempt(0,
            "assert(not io and not debug and not package.loadlib and os.time() == 0) "
            "assert(not load(string.dump(function() end))) assert(load('return 2')() == 2)",
            "");
    assert_contains(attempt(2, "os.execute('touch made')", "").err,
                    "d/p.lua:1: error: os.execute is not available");
    assert_contains(attempt(2, "io.open('made', 'w')", "").err, "sandbox");
    assert_contains(attempt(2, "require 'io'", "").err, "cannot find the module 'io'");
    assert_false(exists("made"));
}

static void files_come_only_from_the_scripts_folders(void **state) {
    put("d/lib/arm.lua", "count = (count or 0) + 1 return {length = 3}");
    put("outside.lua", "return 7");
    put("outside.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    run(0, "ln -s ../outside.lua d/link.lua && ln -s ../outside.obj d/link.obj");
    attempt(0,
            "assert(require('lib.arm').length == 3) require('lib.arm') dofile('lib/arm.lua') "
            "assert(count == 2)",
            "");
    attempt(0, "package.path = 'lib/?.lua;' .. package.path assert(require('arm').length == 3)",
            "");
    attempt(0, "assert(require('outside') == 7)", "--lua-path .");
    assert_contains(attempt(2, "dofile('../outside.lua')", "").err,
                    "d/p.lua:1: error: cannot find '../outside.lua'");
    assert_contains(attempt(2, "require('link')", "").err, "cannot find");
    assert_contains(attempt(2, "dofile(gr.params.file)", "-D file=\"$PWD/outside.lua\"").err,
                    "cannot find");
    assert_contains(attempt(2, "part('../outside', 'a')", "").err, "outside the script's folder");
    assert_contains(attempt(2, "part('link', 'a')", "").err, "outside the script's folder");
}

static void errors_in_modules_name_the_module(void **state) {
    put("d/syntax.lua", "\n\nif");
    put("d/meshes.lua", "\nreturn gr.mesh('none', 'n')");
    assert_contains(attempt(2, "require 'syntax'", "").err, "d/syntax.lua:3: error");
    assert_contains(attempt(2, "root:add_child(require 'meshes')", "").err,
                    "d/meshes.lua:2: error: there is no mesh");
}

static void traversal_is_ordered_and_complete(void **state) {
    assert_string_equal(
        attempt(
            0,
            "local t = {'a', 'b', z = 1, y = 2, [true] = 3, [false] = 4, [-1.5] = 5} local s = '' "
            "for k in pairs(t) do s = s .. tostring(k) .. ' ' end print(s) "
            "local n = 0 for k in pairs(t) do for _ in pairs(t) do n = n + 1 end t[k] = nil end "
            "print(n, next(t)) "
            "print(next({b = 1, a = 2, c = 3}, 'a')) "
            "for k in pairs(setmetatable({}, {__pairs = function() return ipairs{9} end})) do "
            "print(k) end",
            "")
            .err,
        "-1.5 1 2 y z false true \n28\tnil\nb\t1\n1\n");
}

static void traversal_follows_changes_and_nests(void **state) {
    attempt(0,
            "local t = {} for i = 1, 700 do t['k' .. i] = i end local n = 0 "
            "for _ in pairs(t) do assert(next(t) == 'k1') for _ in pairs(t) do n = n + 1 end end "
            "assert(n == 490000) "
            "t = {a = 1, b = 2, d = 4} for _ in next, t do end t.c = 3 t.d = nil t.e = 5 "
            "local s = '' for k in next, t do s = s .. k t[k] = nil end assert(s == 'abce' and "
            "next(t) == nil)",
            "");
}

static void long_sorts_are_stable(void **state) {
    attempt(0,
            "local t = {} for i = 1, 999 do t[i] = {i % 7, i} end table.sort(t, function(a, b) "
            "return a[1] < b[1] end) "
            "for i = 2, 999 do local a, b = t[i - 1], t[i] assert(a[1] < b[1] or a[1] == b[1] and "
            "a[2] < b[2]) end",
            "");
}

static void random_numbers_repeat(void **state) {
    const char *body =
        "print(math.random(1000000)) math.randomseed(os.time()) print(math.random())";
    assert_contains(attempt(0, body, "").err, "840188\n");
    assert_string_equal(attempt(0, body, "").err, attempt(0, body, "").err);
}

RUN_TESTS(TEST(endless_scripts_are_stopped), TEST(greedy_scripts_are_stopped),
          TEST(the_limits_can_be_moved), TEST(doubling_instances_are_refused),
          TEST(the_machine_is_out_of_reach), TEST(files_come_only_from_the_scripts_folders),
          TEST(errors_in_modules_name_the_module), TEST(traversal_is_ordered_and_complete),
          TEST(traversal_follows_changes_and_nests), TEST(long_sorts_are_stable),
          TEST(random_numbers_repeat))
