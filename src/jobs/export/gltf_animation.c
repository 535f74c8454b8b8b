#include "jobs/export/gltf_animation.h"

#include "jobs/export/node_curve.h"
#include "jobs/export/tolerances.h"

typedef struct Writer {
    MkGltfDocument *document;
    const MkExportFigure *figure;
    const MkPosedActor *actor;
    MkNodeTolerance *tolerances;
    MkNodeCurve curve;
    MkTimeArray corners;
    MkSampledCurve keys;
    size_t room; /* how many more numbers the file's keys may have */
    /* These are of the animation that is being written. */
    const MkNamedClip *named;
    json_t *channels, *samplers;
} Writer;

static void add_channel(Writer *writer, uint32_t node, MkProperty property, size_t width) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const MkSampledCurve *keys = &writer->keys;
    const size_t element = property == MK_PROPERTY_WEIGHTS ? 1 : width;
    const uint32_t input = mk_gltf_add_accessor(
        writer->document, (MkGltfElements){keys->times.items, keys->times.count, 1, MK_GLTF_FLOAT32,
                                           .has_bounds = true});
    const uint32_t output = mk_gltf_add_accessor(
        writer->document, (MkGltfElements){keys->values.items, keys->values.count / element,
                                           element, .type = MK_GLTF_FLOAT32});
    writer->channels = mk_json_append(writer->channels,
                                      json_pack("{sIs{siss}}", "sampler",
                                                (json_int_t)json_array_size(writer->samplers),
                                                "target", "node", node, "path", paths[property]));
    writer->samplers =
        mk_json_append(writer->samplers, json_pack("{sisi}", "input", input, "output", output));
}

/* If the nodes stand in the middle of one clip, another must undo what it does not set itself. */
static bool differs_from_base(Writer *writer, const MkCurveSource *source) {
    if (!writer->figure->posing_clip || !mk_array_reserve(&writer->keys.values, 2 * source->width))
        return false;
    float *values = writer->keys.values.items;
    mk_node_curve_read(&writer->curve, writer->curve.base, values);
    mk_node_curve_read(&writer->curve, &writer->figure->pose, values + source->width);
    return mk_curve_distance(source, values, values + source->width) > source->tolerance;
}

static bool add_property(Writer *writer, uint32_t index, MkProperty property) {
    MkNodeCurve *curve = &writer->curve;
    MkDiag *diag = writer->document->diag;
    const MkTreeNode *node = &curve->tree->nodes.items[index];
    const MkClip *clip = &writer->named->clip;
    const bool moves = mk_node_curve_choose(curve, clip, node, property);
    const MkCurveSource source =
        mk_node_curve_source(curve, writer->tolerances[index].of[property]);
    if (source.width == 0 ||
        (property == MK_PROPERTY_WEIGHTS &&
         !mk_item_is_exported(&writer->actor->items[node->part])) ||
        (!moves && !differs_from_base(writer, &source)))
        return true;
    const bool has_room =
        mk_node_curve_list_corners(curve, writer->room / source.width, &writer->corners);
    if (has_room && !mk_sample_curve(&source, &writer->corners, clip->duration, writer->room,
                                     &writer->keys, diag))
        return false;
    if (!has_room || writer->keys.values.count > writer->room)
        return mk_fail(diag, "export-too-large", mk_rig_node_where(clip->rig, node->source),
                       "with the motion of '%s' in '%s', the keys take more than %d numbers" MK_CURE
                       "export fewer or shorter clips, or slow down the fastest motion",
                       mk_rig_node_name(clip->rig, node->source), writer->named->name,
                       MK_MAX_EXPORTED_KEY_NUMBERS);
    writer->room -= writer->keys.values.count;
    add_channel(writer, index, property, source.width);
    return true;
}

static bool add_animation(Writer *writer, const MkNamedClip *named) {
    writer->named = named;
    writer->channels = json_array();
    writer->samplers = json_array();
    mk_pose_copy(writer->curve.pose, writer->curve.base);
    bool ok = true;
    for (uint32_t node = 0; node < writer->curve.tree->nodes.count; node++)
        for (MkProperty property = 0; ok && property < MK_PROPERTY_COUNT; property++)
            ok = add_property(writer, node, property);
    const bool is_empty = writer->channels && json_array_size(writer->channels) == 0;
    json_t *animation = json_pack("{sososo}", "name", mk_json_text(named->name), "channels",
                                  writer->channels, "samplers", writer->samplers);
    if (ok && is_empty)
        mk_warn(writer->document->diag, "clip-moves-nothing",
                MK_IN_FILE(mk_rig_path(named->clip.rig)),
                "the clip '%s' moves nothing that is exported, and glTF allows no empty animation, "
                "so it is left out" MK_CURE "key a joint, a morph target or the position",
                named->name);
    if (ok && !is_empty)
        mk_gltf_add(writer->document, MK_GLTF_OUT_ANIMATIONS, animation);
    else
        json_decref(animation);
    return ok;
}

static bool has_motions(const MkNodeTree *tree) {
    for (size_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].driver == MK_DRIVER_MOTION)
            return true;
    return false;
}

bool mk_gltf_add_animations(MkGltfDocument *document, const MkNodeTree *tree,
                            const MkExportFigure *figure, const MkPosedActor *actor) {
    /* A script's motion plays along with any clip, and gets one of its own if there is none. */
    const MkNamedClip motion = {"motion", {.rig = tree->rig, .duration = tree->rig->loop_period}};
    const MkNamedClip *clips = figure->clips.count > 0 ? figure->clips.items : &motion;
    const size_t count = figure->clips.count > 0 ? figure->clips.count : has_motions(tree);
    if (count == 0)
        return true;
    MkPose pose = {0};
    Writer writer = {document,
                     figure,
                     actor,
                     mk_find_tolerances(tree, actor, &figure->pose, document->diag),
                     {.tree = tree, .base = &figure->shot.pose, .pose = &pose},
                     .room = MK_MAX_EXPORTED_KEY_NUMBERS};
    bool ok = writer.tolerances && mk_pose_init(&pose, tree->rig, document->diag);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_animation(&writer, &clips[i]);
    document->failed |= writer.curve.clip.tracks.failed || writer.keys.values.failed;
    mk_pose_free(&pose);
    free(writer.tolerances);
    mk_array_free(&writer.curve.clip.tracks);
    mk_array_free(&writer.corners);
    mk_array_free(&writer.keys.times);
    mk_array_free(&writer.keys.values);
    return ok;
}
