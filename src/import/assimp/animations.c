#include "import/assimp/animations.h"

#include <string.h>

/* The clip that is being written. */
typedef struct Clip {
    MkConversion *conversion;
    json_t *channels, *samplers;
    double ticks_per_second;
} Clip;

typedef struct Curve {
    size_t key_count, width;
    float *times, *values;
} Curve;

static Curve new_curve(size_t key_count, size_t width) {
    return (Curve){key_count, width, mk_conversion_alloc(key_count, sizeof(float)),
                   mk_conversion_alloc(key_count, width * sizeof(float))};
}

/* Returns the place for the key's value. */
static float *add_key(const Clip *clip, const Curve *curve, size_t key, double ticks) {
    curve->times[key] = (float)(ticks / clip->ticks_per_second);
    return curve->values + key * curve->width;
}

/* Frees the curve. */
static void add_channel(const Clip *clip, uint32_t node, const char *path, Curve curve) {
    const size_t width = strcmp(path, "weights") == 0 ? 1 : curve.width;
    if (curve.key_count > 0 && curve.width > 0) {
        json_t *input = mk_conversion_add_floats(clip->conversion, curve.times, curve.key_count, 1);
        json_t *output = mk_conversion_add_floats(clip->conversion, curve.values,
                                                  curve.key_count * curve.width / width, width);
        json_array_append_new(clip->channels, json_pack("{sI s{si ss}}", "sampler",
                                                        (json_int_t)json_array_size(clip->samplers),
                                                        "target", "node", (int)node, "path", path));
        json_array_append_new(clip->samplers,
                              json_pack("{so so}", "input", input, "output", output));
    }
    free(curve.times);
    free(curve.values);
}

static Curve vector_curve(const Clip *clip, const struct aiVectorKey *keys, size_t count) {
    const Curve curve = new_curve(count, 3);
    for (size_t i = 0; i < count; i++)
        memcpy(add_key(clip, &curve, i, keys[i].mTime), &keys[i].mValue, sizeof(vec3s));
    return curve;
}

static Curve rotation_curve(const Clip *clip, const struct aiQuatKey *keys, size_t count) {
    const Curve curve = new_curve(count, 4);
    for (size_t i = 0; i < count; i++) {
        const struct aiQuaternion turn = keys[i].mValue;
        const float value[] = {turn.x, turn.y, turn.z, turn.w};
        memcpy(add_key(clip, &curve, i, keys[i].mTime), value, sizeof value);
    }
    return curve;
}

static void add_motion(const Clip *clip, const struct aiNodeAnim *motion) {
    const uint32_t node = mk_conversion_find_node(clip->conversion, motion->mNodeName.data);
    if (node == MK_NONE)
        return;
    add_channel(clip, node, "translation",
                vector_curve(clip, motion->mPositionKeys, motion->mNumPositionKeys));
    add_channel(clip, node, "rotation",
                rotation_curve(clip, motion->mRotationKeys, motion->mNumRotationKeys));
    add_channel(clip, node, "scale",
                vector_curve(clip, motion->mScalingKeys, motion->mNumScalingKeys));
}

static size_t count_targets(const MkConversion *conversion, uint32_t node) {
    const json_t *mesh =
        json_object_get(json_array_get(json_object_get(conversion->root, "nodes"), node), "mesh");
    const json_t *meshes = json_object_get(conversion->root, "meshes");
    return mesh ? json_array_size(json_object_get(
                      json_array_get(meshes, (size_t)json_integer_value(mesh)), "weights"))
                : 0;
}

/* A key lists only the targets that are keyed at its time. Each of the others is on its way from
 * its previous key to its next, and holds still before its first and after its last. */
static Curve weights_curve(const Clip *clip, const struct aiMeshMorphAnim *morph, size_t width) {
    const Curve curve = new_curve(morph->mNumKeys, width);
    size_t *filled = mk_conversion_alloc(width, sizeof *filled); /* each target's keys so far */
    for (size_t i = 0; i < curve.key_count; i++) {
        const struct aiMeshMorphKey *key = &morph->mKeys[i];
        float *value = add_key(clip, &curve, i, key->mTime);
        if (i > 0)
            memcpy(value, value - width, width * sizeof *value);
        for (size_t j = 0; j < key->mNumValuesAndWeights; j++) {
            const size_t target = key->mValues[j];
            if (target >= width)
                continue;
            const float weight = value[target] = (float)key->mWeights[j];
            for (size_t first = filled[target], k = first; k < i; k++) {
                const float start = curve.times[first > 0 ? first - 1 : 0];
                const float share =
                    first > 0 ? (curve.times[k] - start) / (curve.times[i] - start) : 1;
                float *between = &curve.values[k * width + target];
                *between += (weight - *between) * share;
            }
            filled[target] = i + 1;
        }
    }
    free(filled);
    return curve;
}

/* For FBX, assimp puts "*" and a number after the node's name. */
static void add_morphing(const Clip *clip, const struct aiMeshMorphAnim *morph) {
    struct aiString name = morph->mName;
    if (!clip->conversion->is_collada && strrchr(name.data, '*'))
        *strrchr(name.data, '*') = '\0';
    const uint32_t node = mk_conversion_find_node(clip->conversion, name.data);
    if (node != MK_NONE)
        add_channel(clip, node, "weights",
                    weights_curve(clip, morph, count_targets(clip->conversion, node)));
}

/* Unless a COLLADA file divides them into clips, its animations all play together. */
static bool is_one_clip(const MkConversion *conversion) {
    static const char element[] = "<animation_clip";
    const MkBytes file = conversion->source->bytes;
    return conversion->is_collada && !memmem(file.data, file.size, element, strlen(element));
}

void mk_convert_animations(MkConversion *conversion) {
    const bool is_one = is_one_clip(conversion);
    Clip clip = {.conversion = conversion};
    bool is_listed = false;
    for (size_t i = 0; i < conversion->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = conversion->scene->mAnimations[i];
        if (i == 0 || !is_one) {
            clip = (Clip){conversion, json_array(), .samplers = json_array()};
            is_listed = false;
        }
        /* The rate is 0 where the file does not give one. */
        clip.ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
        for (size_t j = 0; j < animation->mNumChannels; j++)
            add_motion(&clip, animation->mChannels[j]);
        for (size_t j = 0; j < animation->mNumMorphMeshChannels; j++)
            add_morphing(&clip, animation->mMorphMeshChannels[j]);
        if (is_listed || json_array_size(clip.channels) == 0)
            continue;
        json_t *name = mk_conversion_name(conversion, is_one ? "default" : animation->mName.data);
        mk_conversion_add(conversion, "animations",
                          json_pack("{so so so}", "name", name, "channels", clip.channels,
                                    "samplers", clip.samplers));
        is_listed = true;
    }
}
