/* Linked shaders are read from a checked copy. */
#include "support/support.h"

#include "base/source.h"

#include <isa-l/crc64.h>
#include <unistd.h>

#define RENDER "XDG_CACHE_HOME=\"$PWD/cache\" manikin render @humanoid --look studio --size 96x96 "
#define AGAIN RENDER "-o again.png && cmp first.png again.png"

/* A copy that is written again is a new file. */
static const char *copies(void) {
    return run(0, "stat -c '%%n %%z' cache/manikin/shader-*").out;
}

static const char *first_copy(void) {
    return run(0, RENDER "-o first.png && set -- cache/manikin/shader-* && printf %%s \"$1\"").out;
}

static void each_back_end_keeps_its_own_copies(void **state) {
    require_osmesa();
    run(0, RENDER "--backend egl -o egl.png && " RENDER "--backend osmesa -o osmesa.png");
    const char *first = copies();
    run(0, RENDER "--backend egl -o again.png && cmp egl.png again.png");
    run(0, RENDER "--backend osmesa -o again.png && cmp osmesa.png again.png");
    assert_string_equal(copies(), first);
}

static void a_damaged_copy_is_rebuilt(void **state) {
    const char *path = first_copy();
    run(0, "truncate -s 999 %s", path);
    assert_string_equal(run(0, AGAIN " && [ $(stat -c %%s %s) -gt 999 ]", path).err, "");
}

/* Mesa's binary begins with a number and the driver's fingerprint. A CRC is linear, so the copy can
 * be sealed again without its stamp. */
static void a_copy_from_another_build_of_the_driver_is_rebuilt(void **state) {
    const char *path = first_copy();
    MkBuffer file = {0};
    uint64_t seal;
    assert_true(mk_source_read(path, MK_SOURCE_CACHE, &file, listening()));
    unsigned char *bytes = (unsigned char *)file.data;
    const size_t size = file.size - sizeof seal;
    memcpy(&seal, bytes + size, sizeof seal);
    seal ^= crc64_ecma_refl(0, bytes, size);
    bytes[10] ^= 1;
    seal ^= crc64_ecma_refl(0, bytes, size);
    memcpy(bytes + size, &seal, sizeof seal);
    put_bytes(path, bytes, file.size);
    put_bytes("foreign", bytes, file.size);
    mk_buffer_free(&file);
    assert_string_equal(run(0, AGAIN " && ! cmp -s foreign %s", path).err, "");
}

static void mesas_own_switch_turns_it_off(void **state) {
    run(0, "MESA_SHADER_CACHE_DISABLE=true " RENDER "-o first.png");
    assert_false(exists("cache"));
    run(0, AGAIN " && " AGAIN);
}

static void a_link_or_a_pipe_in_its_place_is_replaced(void **state) {
    const char *path = first_copy();
    put("precious", "mine");
    run(0, "ln -sf \"$PWD/precious\" %s && " AGAIN " && [ ! -L %s ]", path, path);
    assert_string_equal(slurp("precious"), "mine");
    run(0, "rm %s && mkfifo %s && timeout 60 env " AGAIN " && [ -f %s ]", path, path, path);
}

/* Newer versions of Mesa would make the home folder for their own cache. */
#define AT_HOME                                                                                    \
    "env -u XDG_CACHE_HOME MESA_SHADER_CACHE_DIR=\"$PWD/mesa\" HOME=\"$PWD/home\" manikin render " \
    "@a3mark --size 32x32"

static void it_is_private_and_only_in_a_home_of_ones_own(void **state) {
    run(0, AT_HOME);
    assert_false(exists("home"));
    assert_string_equal(run(0, "mkdir home && " AT_HOME " && stat -c %%a home/.cache").out,
                        "700\n");
    if (geteuid() == 0)
        run(0, "rm -r home/.cache && chown 65534 home && " AT_HOME " && [ ! -e home/.cache ]");
}

RUN_TESTS(TEST(a_link_or_a_pipe_in_its_place_is_replaced),
          TEST(it_is_private_and_only_in_a_home_of_ones_own),
          TEST(each_back_end_keeps_its_own_copies), TEST(a_damaged_copy_is_rebuilt),
          TEST(a_copy_from_another_build_of_the_driver_is_rebuilt),
          TEST(mesas_own_switch_turns_it_off))
