/* Models in the commands: poses, clips, hiding, facing, cameras and reports. */
#include "support/gltf.h"

static void a_state_in_the_middle_of_a_clip_gives_the_same_picture(void **state) {
    put_skinned_bar("bar.glb");
    run(0, "manikin render bar.glb --size 64x64 --clip bend --time 0.5 --set wide=0.25 --state "
           "s.json -o a.png");
    assert_string_equal(jq("[(.joints.knee.z * 1000 | round), .morphs.wide]", "s.json"),
                        "[45000,0.25]");
    run(0, "manikin render bar.glb --size 64x64 --pose s.json -o b.png && cmp a.png b.png");
    run(1, "manikin render bar.glb --size 64x64 --camera s.json -o c.png && cmp -s a.png c.png");
}

RUN_TESTS(TEST(a_state_in_the_middle_of_a_clip_gives_the_same_picture))
