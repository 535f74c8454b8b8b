#include "import/gltf/animation.h"

#include "import/gltf/accessor.h"

/* The curve's node, property and width must be set. */
static bool read_sampler(MkGltf *gltf, const MkValue *sampler, MkAnimationCurve *curve) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const MkValue input = mk_value_member(sampler, "input");
    const MkValue output = mk_value_member(sampler, "output");
    const MkValue interpolation = mk_value_member(sampler, "interpolation");
    const size_t element_width = curve->property == MK_PROPERTY_WEIGHTS ? 1 : curve->width;
    MkAccessor *times = NULL;
    MkAccessor *values = NULL;
    int choice = MK_INTERPOLATION_LINEAR;
    if (!mk_gltf_require(&input) || !mk_gltf_require(&output) ||
        !mk_value_choice(&interpolation, interpolations, &choice) ||
        !mk_gltf_find_accessor(gltf, &input, 1, 1, &times) ||
        !mk_gltf_find_accessor(gltf, &output, element_width, element_width, &values))
        return false;
    curve->interpolation = (MkInterpolation)choice;
    curve->key_count = times->elements.count;
    const size_t needed = curve->key_count * (curve->width / element_width) *
                          (choice == MK_INTERPOLATION_CUBIC ? 3 : 1);
    /* Spare values at the end do no harm, but spare weights would put each key's out of step. */
    if (values->elements.count < needed ||
        (values->elements.count > needed && curve->property == MK_PROPERTY_WEIGHTS))
        return mk_gltf_fail(
            &output, "accessors[%zu] has %zu elements, and %zu keys need %zu" MK_GLTF_EXPORT_AGAIN,
            values->value.index, values->elements.count, curve->key_count, needed);
    curve->times = mk_accessor_floats(gltf, times, MK_FLOATS_EXACT | MK_FLOATS_LASTING);
    curve->values =
        curve->times ? mk_accessor_floats(gltf, values, MK_FLOATS_EXACT | MK_FLOATS_LASTING) : NULL;
    return curve->values != NULL;
}

/* Leaves the curve without keys if the channel drives nothing that is in the model. A path that we
 * do not know belongs to an extension. */
static bool read_channel(MkGltf *gltf, const MkValue *channel, const MkValue *samplers,
                         const uint32_t *places, MkAnimationCurve *curve) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    const MkValue target = mk_value_member(channel, "target");
    const MkValue path = mk_value_member(&target, "path");
    const MkValue index = mk_value_member(channel, "sampler");
    const char *name = "";
    MkValue node;
    MkValue sampler;
    if (!mk_gltf_require(&index) || !mk_gltf_require(&path) || !mk_value_text(&path, &name) ||
        !mk_gltf_follow(gltf, &target, "node", MK_GLTF_NODES, &node) ||
        !mk_gltf_follow_in(samplers, &index, &sampler))
        return false;
    const int property = mk_word_index(paths, name);
    if (property < 0 || !node.json || places[node.index] == MK_NONE)
        return true;
    const size_t widths[] = {
        3, 4, 3, mk_morph_target_count(gltf->model->nodes.items[places[node.index]].mesh)};
    *curve =
        (MkAnimationCurve){places[node.index], (MkProperty)property, .width = widths[property]};
    return curve->width == 0 || read_sampler(gltf, &sampler, curve);
}

/* `total` counts the numbers in all the curves so far. Curves can share their accessors, so the
 * limit on those does not bound it. */
static bool read_animation(MkGltf *gltf, const MkValue *value, const uint32_t *places,
                           size_t *total) {
    const MkValue channels = mk_value_member(value, "channels");
    const MkValue samplers = mk_value_member(value, "samplers");
    MkModel *model = gltf->model;
    MkAnimationCurve *curves =
        mk_arena_alloc(&model->arena, json_array_size(channels.json), sizeof *curves, gltf->diag);
    MkAnimation animation = {.name = curves ? mk_model_copy_name(model, mk_gltf_name(value), "clip",
                                                                 value->index, gltf->diag)
                                            : NULL,
                             .curves = curves};
    if (!animation.name || !mk_gltf_check_list(&channels) || !mk_gltf_check_list(&samplers))
        return false;
    for (size_t i = 0; i < json_array_size(channels.json); i++) {
        const MkValue channel = mk_value_item(&channels, i);
        MkAnimationCurve *curve = &curves[animation.curve_count];
        if (!read_channel(gltf, &channel, &samplers, places, curve))
            return false;
        animation.curve_count += curve->key_count > 0;
        *total += curve->key_count * curve->width;
        if (*total > MK_MAX_MODEL_NUMBERS)
            return mk_value_fail(
                &channel, "model-too-large",
                "with this channel the animations have more than %d numbers" MK_CURE
                "keep fewer in one file",
                MK_MAX_MODEL_NUMBERS);
    }
    return mk_array_push(&model->animations, animation) || mk_fail_memory(gltf->diag);
}

bool mk_gltf_read_animations(MkGltf *gltf, const uint32_t *places) {
    size_t total = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < mk_gltf_count(gltf, MK_GLTF_ANIMATIONS); i++) {
        const MkValue animation = mk_value_item(&gltf->lists[MK_GLTF_ANIMATIONS], i);
        ok = read_animation(gltf, &animation, places, &total);
    }
    return ok;
}
