/* The CPU back end gives the same pixels on every processor, with any number of jobs and threads.
 */
#include "support/support.h"

#include <stdlib.h>

#define CHECK_SUITE "\"$BUILD/manikin\" test suite.json --backend cpu --exact"

static const char SUITE[] =
    "{'defaults': {'size': '75x61', 'look': 'studio'}, 'cases': ["
    "{'name': 'mesh-spheres', 'puppet': '@humanoid', 'clip': '@walk', 'time': 0.37, 'aa': 1,"
    " 'spheres': 'mesh', 'look': 'course', 'camera': 'fit', 'circle': true},"
    "{'name': 'exact-spheres', 'puppet': '@humanoid', 'pose': '@kick', 'spheres': 'exact',"
    " 'camera': 'iso', 'background': 'transparent'},"
    "{'name': 'textures-and-lights', 'puppet': '@solar_system', 'time': 2},"
    "{'name': 'cut-outs-blending-and-wind', 'puppet': 'plants.lua', 'time': 0.7, 'azimuth': 20},"
    "{'name': 'skin', 'puppet': 'character.glb', 'clip': 'run', 'time': 0.21, 'azimuth': 40},"
    "{'name': 'wireframe', 'puppet': 'meshes.lua', 'wireframe': true},"
    "{'name': 'id', 'puppet': 'meshes.lua', 'pass': 'id'},"
    "{'name': 'depth', 'puppet': 'meshes.lua', 'pass': 'depth'},"
    "{'name': 'normal', 'puppet': 'meshes.lua', 'pass': 'normal'},"
    "{'name': 'threads', 'puppet': 'meshes.lua', 'size': '430x320', 'aa': 1},"
    "{'name': 'last-bits', 'puppet': 'bits.lua', 'camera': 'fit'}]}";

/* Makes the golden images, with the widest instruction set and all the cores. */
static void draw_suite(void) {
    put_json("suite.json", SUITE);
    run(0, "cd \"$ROOT\" && cp golden/meshes.lua golden/arrow.obj scripts/character.glb "
           "scripts/Assets/leaves.png scripts/Assets/ring.png \"$OLDPWD\"");
    put_puppet("plants.lua",
               "local function card(name, file, opacity) "
               "local paint = gr.material({1, 1, 1}, {0.3, 0.3, 0.3}, 20) paint:set_texture(file) "
               "paint:set_opacity(opacity) local part = box(name) part:set_material(paint) return "
               "part end "
               "card('leaves', 'leaves.png', 1):sway(0.3, 0.1, 2) "
               "card('glass', 'ring.png', 0.6):translate(0.4, 0.2, 1.2) "
               "local lamp = gr.light('lamp', {1, 0.8, 0.5}, 9) lamp:translate(1, 2, 3) "
               "root:add_child(lamp)");
    /* The angle depends on the last bit of every result. */
    put_puppet("bits.lua", "local sum = 0 for i = 1, 3000 do local x = i / 301 "
                           "for _, y in ipairs{math.sin(x), math.exp(x), math.log(x), x ^ 1.3} do "
                           "sum = 31 * sum + string.unpack('i8', string.pack('d', y)) end end "
                           "box('a'):rotate('z', sum % 89 + math.random())");
    run(0, "manikin test suite.json --backend cpu --update --strict -j 1");
}

static bool runs(const char *command) {
    return *run(0, "%s >/dev/null 2>&1 && echo yes; true", command).out;
}

/* Skips the test if qemu is missing or lacks the set. It cannot hold a sanitizer's shadow memory.
 */
static void check_emulated(const char *processor, const char *set) {
    const char *qemu = text_of("MANIKIN_SIMD=%s qemu-x86_64 -cpu %s", set, processor);
    if (!runs("command -v qemu-x86_64 && test \"$(uname -m)\" = x86_64") ||
        runs("nm \"$BUILD/manikin\" | grep __asan_init") ||
        (*set &&
         runs(text_of("%s \"$BUILD/manikin\" doctor --backend cpu 2>&1 | grep 'has only'", qemu))))
        skip();
    draw_suite();
    run(0, "%s " CHECK_SUITE, qemu);
}

static void check_instruction_set(const char *set, const char *processor) {
    if (runs(text_of("MANIKIN_SIMD=%s manikin doctor --backend cpu", set))) {
        draw_suite();
        run(0, "MANIKIN_SIMD=%s " CHECK_SUITE " -j 1", set);
    } else {
        check_emulated(processor, set);
    }
}

static void sse2_gives_the_same_pixels(void **state) {
    check_instruction_set("sse2", "qemu64");
}

static void avx2_gives_the_same_pixels(void **state) {
    check_instruction_set("avx2", "max");
}

static void avx512_gives_the_same_pixels(void **state) {
    check_instruction_set("avx512", "max");
}

/* The C library and ISA-L take other paths there too. */
static void a_processor_without_avx_or_fma_gives_the_same_pixels(void **state) {
    check_emulated("qemu64", "");
}

static void jobs_and_threads_do_not_change_the_pixels(void **state) {
    draw_suite();
    run(0, CHECK_SUITE " -j 3");
    run(0, "taskset -c \"$(taskset -cp $$ | sed 's/.*[ ,-]//')\" " CHECK_SUITE " -j 1");
    for (int jobs = 1; jobs <= 3; jobs++)
        run(0, "manikin sheet @humanoid --backend cpu --random 7 --cell 48x48 -j %d -o %d.png",
            jobs, jobs);
    assert_true(count_covered(read_png("1.png")) > 500);
    run(0, "cmp 1.png 2.png && cmp 1.png 3.png");
}

RUN_TESTS(TEST(sse2_gives_the_same_pixels), TEST(avx2_gives_the_same_pixels),
          TEST(avx512_gives_the_same_pixels),
          TEST(a_processor_without_avx_or_fma_gives_the_same_pixels),
          TEST(jobs_and_threads_do_not_change_the_pixels))
