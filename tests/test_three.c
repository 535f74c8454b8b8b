/* Compares models with what three.js makes of the same files in Chromium. */
#include "support/gltf.h"

/* A skinned arm under a scaled armature, with a prop on a mirrored matrix node, and a clip for each
 * kind of interpolation. `more` goes into the skinned node. */
static void put_arm(const char *path, const char *more, double reach) {
    put_gltf(
        path,
        text_of(
            "'scenes': [{'nodes': [0]}], 'nodes': ["
            " {'name': 'armature', 'scale': [0.01, 0.01, 0.01], 'rotation': [0, 0.28, 0, 0.96],"
            "  'children': [1, 2]}, {'name': 'skin', 'mesh': 0, 'skin': 0 %s},"
            " {'name': 'upper', 'rotation': [0, 0, 0.28, 0.96], 'children': [3]},"
            " {'name': 'lower', 'translation': [0, 100, 0], 'children': [4, 5]},"
            " {'name': 'tip', 'translation': [0, 100, 0]},"
            " {'name': 'prop', 'mesh': 1, 'matrix': [-60,0,0,0, 0,40,0,0, 0,0,50,0, -60,50,0,1]}],"
            "'skins': [{'joints': [2, 3, 4], 'inverseBindMatrices': <MAT4 f32"
            "  100 0 0 0 0 100 0 0 0 0 100 0 0 0 0 1  100 0 0 0 0 100 0 0 0 0 100 0 0 -100 0 1"
            "  100 0 0 0 0 100 0 0 0 0 100 0 0 -200 0 1>}],"
            "'meshes': [{'weights': [0.3], 'primitives': [{'mode': 5, 'attributes': {"
            "  'POSITION': <VEC3 f32 -.3 0 0  .3 0 0  -.3 1 .1  .3 1 .1  -.3 2 0  .3 2 0>,"
            "  'JOINTS_0': <VEC4 u16 0 1 2 0  0 1 2 0  0 1 2 0  0 1 2 0  0 1 2 0  0 1 2 0>,"
            "  'WEIGHTS_0': <VEC4 f32 1 0 0 0  .2 0 0 0  .9 .8 0 0  .3 .5 0 0  0 1 1 0  0 1 0 0>},"
            "  'targets': [{'POSITION': <VEC3 f32 -1 0 0  1 0 0  0 0 0  0 0 0  0 0 0  0 1 0>}]}]},"
            " {'primitives': [{'mode': 6,"
            "  'attributes': {'POSITION': <VEC3 f32 0 0 0  1 0 0  1 1 0  0 2 0>}}]}],"
            "'animations': ["
            " {'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'rotation'}},"
            "               {'sampler': 1, 'target': {'node': 1, 'path': 'weights'}}],"
            "  'samplers': [{'input': <SCALAR f32 0 2>, 'output': <VEC4 f32 0 0 0 1  0 0 -.8 -.6>},"
            "               {'input': <SCALAR f32 1 2>, 'output': <SCALAR u8n 0 255>}]},"
            " {'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'scale'}}],"
            "  'samplers': [{'interpolation': 'STEP', 'input': <SCALAR f32 0 1 2>,"
            "                'output': <VEC3 f32 2 1 1  .5 1.5 1  1 1 1>}]},"
            " {'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}},"
            "               {'sampler': 1, 'target': {'node': 3, 'path': 'translation'}}],"
            "  'samplers': [{'interpolation': 'CUBICSPLINE', 'input': <SCALAR f32 0 3>, 'output':"
            "   <VEC4 f32 0 0 0 0  0 0 0 1  .2 0 .5 0   0 .1 -.4 0  0 0 .6 .8  0 0 0 0>},"
            "  {'interpolation': 'CUBICSPLINE', 'input': <SCALAR f32 0 3>,"
            "   'output': <VEC3 f32 9 9 9  0 100 0  40 0 0   0 30 0  10 %g 20  9 9 9>}]}]",
            more, reach));
}

static void joints_and_silhouettes_agree_at_rest_and_inside_clips(void **state) {
    put_skinned_bar("bar.gltf");
    put_arm("arm.glb", ", 'translation': [500, 0, 0], 'scale': [3, 3, 3]", 120);
    put_arm("clips.glb", "", 180);
    run(0, "node \"$ROOT/tests/browser/three.mjs\" bar.gltf arm.glb arm.glb=clips.glb >seen.json");
    assert_string_equal(jq("[.problems, [.files[] | .error // (.pictures | length)]]", "seen.json"),
                        "[[],[3,7,7]]");
    assert_string_equal(jq("[.files[].pictures[] | select(.overlap < 0.98 or .distance > 1e-4 or "
                           ".pixels < 1000 or .joints < 2)]",
                           "seen.json"),
                        "[]");
}

RUN_TESTS(TEST(joints_and_silhouettes_agree_at_rest_and_inside_clips))
