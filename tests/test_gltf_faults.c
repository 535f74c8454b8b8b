/* Bad glTF files get the file, the JSON path, the cause and status 2, in little memory. */
#include "support/gltf.h"

static void assert_refused(const char *file, const char *message) {
    const Run result = run(2, "manikin inspect %s", file);
    assert_contains(result.err, text_of("%s: error: %s", file, message));
    assert_true(result.peak_mib < 150);
}

/* Each case is a jq program that spoils the skinned bar, and the start of the message. */
static void check_edits(const char *const cases[][2], size_t count) {
    put_skinned_bar("good.gltf");
    for (size_t i = 0; i < count; i++) {
        put("in/bad.gltf", jq(cases[i][0], "good.gltf"));
        assert_refused("in/bad.gltf", cases[i][1]);
    }
}

#define PRIMITIVE "meshes[0].primitives[0]"

static void an_index_out_of_range_is_named(void **state) {
    static const char *const paths[] = {"scene",
                                        "nodes[0].mesh",
                                        "nodes[0].skin",
                                        "nodes[0].camera",
                                        "nodes[1].children[0]",
                                        "skins[0].joints[1]",
                                        "skins[0].inverseBindMatrices",
                                        "accessors[1].bufferView",
                                        "bufferViews[1].buffer",
                                        PRIMITIVE ".indices",
                                        PRIMITIVE ".material",
                                        PRIMITIVE ".attributes.WEIGHTS_0",
                                        PRIMITIVE ".targets[0].POSITION",
                                        "animations[0].channels[0].sampler",
                                        "animations[0].channels[0].target.node",
                                        "animations[0].samplers[0].input"};
    for (size_t i = 0; i < MK_COUNT(paths); i++) {
        const char *const edit[][2] = {
            {text_of(".%s = 99", paths[i]), text_of("%s: the index 99 is out of range", paths[i])}};
        check_edits(edit, 1);
    }
}

static void a_count_that_the_file_cannot_hold_is_refused(void **state) {
    static const char *const cases[][2] = {
        {".accessors[2].count = 2e9", "accessors[2].count: 2000000000 elements from byte 0"},
        {".accessors[2].count = 1e300", "accessors[2].count: this is 1e+300"},
        {".accessors[2].byteOffset = 4", "accessors[2].count: 6 elements from byte 4 on need 76"},
        {".accessors[2] |= (del(.bufferView) | .count = 5e7)",
         "accessors[2].count: 50000000 elements are more than a model of"},
        {".accessors += [range(99) | {count: 1e6, type: \"VEC4\", componentType: 5126}]",
         "accessors[76].count: with this accessor the model has more than"},
        {".accessors += [{count: 1e6, type: \"VEC3\", componentType: 5126}] | "
         ".meshes[0].primitives "
         "= [range(20) | {mode: 5, attributes: {POSITION: 9}}]",
         "meshes[0].primitives[16]: with this primitive the model has more than"},
        {"." PRIMITIVE ".targets = [range(1000) | {}] | .nodes += [range(1000) | {mesh: 0}]",
         "nodes[1002]: with this node there are more than 1000000 morph targets"},
        {".bufferViews[2].byteLength = 4e9", "bufferViews[2]: this ends at byte 4000000140"},
        {".buffers[0].byteLength = 4e9", "buffers[0].byteLength: the buffer is cut short"}};
    check_edits(cases, MK_COUNT(cases));
}

static void arrays_that_disagree_are_refused(void **state) {
    static const char *const cases[][2] = {
        {".accessors[2].count = 5", PRIMITIVE ".indices: accessors[1] holds the index 5"},
        {".accessors[3].count = 5", PRIMITIVE ".attributes.NORMAL: accessors[3] has 5 elements"},
        {".accessors[2].type = \"VEC2\"",
         PRIMITIVE ".attributes.POSITION: accessors[2] is of type"},
        {"del(." PRIMITIVE ".attributes.WEIGHTS_0)",
         PRIMITIVE ".attributes.WEIGHTS_0: this is missing"},
        {"." PRIMITIVE ".attributes.JOINTS_0 = 5", "accessors[5]: this is used for indices"},
        {".bufferViews[2].byteStride = 8", "accessors[2]: each element has 12 bytes"},
        {".skins[0].joints = [1]", "skins[0].joints: meshes[0] is weighted to joint 1"},
        {".accessors[0].count = 1", "skins[0].inverseBindMatrices: accessors[0] has 1 matrices"},
        {".animations[0].samplers[0].interpolation = \"CUBICSPLINE\"",
         "animations[0].samplers[0].output: accessors[8] has 2 elements, and 2 keys need 6"},
        {".animations[0] |= (.channels[0].target = {node: 0, path: \"weights\"} | "
         ".samplers[0].output = 1)",
         "animations[0].samplers[0].output: accessors[1] has 12 elements, and 2 keys need 2"},
        {".accessors[2].sparse = {count: 1, values: {bufferView: 2}, "
         "indices: {bufferView: 1, componentType: 5123}}",
         "accessors[2].sparse.indices: the index 256 is out of range"}};
    check_edits(cases, MK_COUNT(cases));
    put_gltf("nan.glb", "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes':"
                        " {'POSITION': <VEC3 f32 0 0 0  1 0 0  0 nan 0>}}]}]");
    assert_refused("nan.glb", "accessors[0]: this holds a number that is not finite");
}

static void a_wrong_structure_is_refused(void **state) {
    static const char *const cases[][2] = {
        {".nodes[2].children = [1]", "nodes[2].children: the nodes form a cycle"},
        {".nodes[2].children = [2]", "nodes[2].children[0]: the nodes form a cycle"},
        {".nodes[0].children = [2]", "nodes[1].children[0]: nodes[2] is a child of nodes[0]"},
        {".nodes[0].mesh = -1", "nodes[0].mesh: this is -1"},
        {".nodes[2].translation = [1, 2]", "nodes[2].translation: this is a list of 2"},
        {".nodes = {}", "nodes: this is an object"},
        {".asset.version = \"1.0\"", "asset.version: this is glTF 1.0"},
        {".extensionsRequired = [\"ACME_fur\"]",
         "extensionsRequired[0]: the file requires the extension ACME_fur"}};
    check_edits(cases, MK_COUNT(cases));
}

static void a_file_that_is_cut_short_says_so(void **state) {
    put_skinned_bar("bar.glb");
    put_skinned_bar("bar.gltf");
    static const int sizes[] = {10, 300, -4};
    for (size_t i = 0; i < MK_COUNT(sizes); i++) {
        run(0, "head -c %d bar.glb >cut.glb", sizes[i]);
        assert_refused("cut.glb", "the file is cut short");
    }
    assert_contains(run(2, "head -n 9 bar.gltf >cut.gltf; manikin inspect cut.gltf").err,
                    "it is cut short");
}

static void a_uri_stays_off_the_network_and_inside_the_folders(void **state) {
    static const char *const cases[][2] = {
        {".buffers[0].uri = \"gone.bin\"", "buffers[0].uri: the buffer 'gone.bin' is missing"},
        {".buffers[0].uri = \"https://a.invalid/a.bin\"",
         "buffers[0].uri: 'https://a.invalid/a.bin' is a URL"},
        {".buffers[0].uri = \"//a.invalid/a.bin\"", "buffers[0].uri: '//a.invalid/a.bin' is a URL"},
        {".buffers[0].uri = \"../out/a.bin\"", "buffers[0].uri: '../out/a.bin' lies outside"},
        {".buffers[0].uri = \"%2E%2E%2Fout/a.bin\"", "buffers[0].uri: '../out/a.bin' lies outside"},
        {".images = [{uri: \"link.bin\"}] | .textures = [{source: 0}] | "
         ".materials[0].pbrMetallicRoughness.baseColorTexture.index = 0",
         "images[0].uri: 'link.bin' lies outside"},
        {".buffers[0].uri = \"linked/a.bin\"", "buffers[0].uri: 'linked/a.bin' lies outside"},
        {".buffers[0].uri = \"link.bin\"", "buffers[0].uri: 'link.bin' lies outside"}};
    run(0, "mkdir in out && head -c 999 /dev/zero >out/a.bin && ln -s ../out/a.bin in/link.bin && "
           "ln -s ../out in/linked");
    check_edits(cases, MK_COUNT(cases));
    run(0, "manikin inspect in/bad.gltf --mesh-path out");
}

RUN_TESTS(TEST(an_index_out_of_range_is_named), TEST(a_count_that_the_file_cannot_hold_is_refused),
          TEST(arrays_that_disagree_are_refused), TEST(a_wrong_structure_is_refused),
          TEST(a_file_that_is_cut_short_says_so),
          TEST(a_uri_stays_off_the_network_and_inside_the_folders))
