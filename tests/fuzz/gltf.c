/* Reads a glTF file, in either form, and then poses and deforms it in each of its first clips. */
#include "fuzz.h"

#include "import/gltf/gltf.h"
#include "rig/inclusion.h"
#include "rig/model_clip.h"
#include "scene/posed_scene.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CLIPS = 3, MOST_VERTICES = 100000 };

static void check_scene(const MkPosedScene *scene) {
    for (size_t i = 0; i < scene->list.count; i++) {
        const MkDrawItem *item = &scene->list.items[i];
        for (size_t j = 0; j < item->mesh->index_count; j++)
            if (item->mesh->indices[j] >= item->mesh->vertex_count ||
                !glms_vec3_isvalid(item->mesh->vertices[item->mesh->indices[j]].position))
                abort();
        for (int column = 0; column < 4; column++)
            if (!glms_vec4_isvalid(item->model.col[column]))
                abort();
    }
}

static void play(MkClip *clip, MkPosedScene *scene, MkDiag *diag) {
    static const double fractions[] = {-0.5, 0.4, 1, 2.7};
    MkPose pose;
    if (!mk_pose_init(&pose, clip->rig, diag))
        abort();
    for (size_t i = 0; i < MK_COUNT(fractions); i++) {
        mk_clip_sample(clip, fractions[i] * clip->duration, i % 2 ? 0.5 : 1, i == 1, &pose);
        for (size_t j = 0; j < pose.value_count; j++)
            if (!isfinite(pose.values[j]))
                abort();
        mk_posed_scene_set(scene, clip->rig, &pose);
        check_scene(scene);
    }
    mk_pose_free(&pose);
    mk_clip_free(clip);
}

static void play_all(const MkRig *rig, const MkModel *other, MkDiag *diag) {
    MkPosedScene scene;
    MkClip clip;
    if (!mk_posed_scene_init(&scene, rig, diag))
        abort();
    check_scene(&scene);
    for (size_t i = 0; i < rig->clips.count && i < MOST_CLIPS; i++)
        if (mk_clip_from_own(&clip, rig, i, 1, diag))
            play(&clip, &scene, diag);
    for (size_t i = 0; i < other->animations.count && i < MOST_CLIPS; i++)
        if (mk_clip_from_other(&clip, rig, (MkOwnClip){other, &other->animations.items[i]}, diag))
            play(&clip, &scene, diag);
    mk_posed_scene_free(&scene);
}

/* The finder has no folders, so no other file is ever read. */
static bool read_model(MkBytes bytes, MkAssetCache *cache, MkModel *model) {
    MkDiag diag = fuzz_diag();
    const MkAssetFinder finder = {.cache = cache};
    *model = (MkModel){.path = "input.glb"};
    const bool ok =
        mk_gltf_read(model, &(MkModelSource){.bytes = bytes, .finder = &finder}, &diag) &&
        mk_model_finish(model, &diag);
    fuzz_check_result(ok, &diag);
    return ok;
}

/* Gives the bones other directions, so that the model's clips have to be adapted. */
static void change_skeleton(MkModel *model) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        vec4s *offset = &model->nodes.items[i].transform.col[3];
        *offset = (vec4s){{offset->y, offset->z, offset->x, 1}};
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const MkBytes bytes = {(const char *)data, size};
    const MkImportSettings settings = fuzz_import_settings();
    MkDiag diag = fuzz_diag();
    MkAssetCache cache = {0};
    MkBlueprint blueprint = {0};
    MkModel model;
    MkRig *rig = NULL;
    if (read_model(bytes, &cache, &model)) {
        if (!mk_blueprint_of_model(&blueprint, &model, &diag))
            abort();
        rig = mk_rig_build(&blueprint, &settings.rig, &diag);
        fuzz_check_result(rig != NULL, &diag);
    }
    MkModel other = {0};
    if (rig && rig->deformed.vertices <= MOST_VERTICES && read_model(bytes, &cache, &other)) {
        change_skeleton(&other);
        play_all(rig, &other, &diag);
    }
    mk_rig_free(rig);
    mk_model_free(&other);
    mk_model_free(&model);
    mk_asset_cache_free(&cache);
    return 0;
}

/* libFuzzer supplies this. It is weak because the tests link the harness without libFuzzer. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* Most of libFuzzer's changes spoil the JSON or the chunks' lengths. Changing a digit, or a float
 * in the binary chunk at the end, reaches the checks behind those. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const float floats[] = {0, -1, 1e-30F, 9e14F, -9e14F, INFINITY, NAN};
    const int choice = rand_r(&seed) % 4;
    if (choice == 0 || size < 16)
        return LLVMFuzzerMutate(data, size, capacity);
    if (choice == 1 && data[0] == 'g') {
        const size_t words_back = 1 + (size_t)rand_r(&seed) % (size / 16);
        memcpy(data + size - 4 * words_back, &floats[(size_t)rand_r(&seed) % MK_COUNT(floats)], 4);
        return size;
    }
    size_t at = (size_t)rand_r(&seed) % size;
    while (at < size - 1 && !isdigit(data[at]))
        at++;
    data[at] = (uint8_t)('0' + rand_r(&seed) % 10);
    return size;
}
