#include "import/gltf/document.h"

bool mk_gltf_find_lists(MkGltf *gltf) {
    static const char *const names[MK_GLTF_LIST_COUNT] = {
        "accessors", "animations", "buffers",  "bufferViews", "cameras", "images",   "materials",
        "meshes",    "nodes",      "samplers", "scenes",      "skins",   "textures", "lights"};
    const MkValue *lights = mk_gltf_extension(&gltf->root, "KHR_lights_punctual", &gltf->lights);
    for (MkGltfList list = 0; list < MK_GLTF_LIST_COUNT; list++) {
        gltf->lists[list] =
            mk_value_member(list == MK_GLTF_LIGHTS ? lights : &gltf->root, names[list]);
        if (!mk_gltf_check_list(&gltf->lists[list]))
            return false;
        for (size_t i = 0; i < mk_gltf_count(gltf, list); i++) {
            const MkValue item = mk_value_item(&gltf->lists[list], i);
            if (!mk_gltf_check_object(&item))
                return false;
        }
        gltf->loaded[list] =
            mk_arena_alloc(&gltf->scratch, mk_gltf_count(gltf, list), sizeof(void *), gltf->diag);
        if (!gltf->loaded[list])
            return false;
    }
    return true;
}

const MkValue *mk_gltf_extension(const MkValue *owner, const char *name, MkGltfExtension *storage) {
    storage->all = mk_value_member(owner, "extensions");
    storage->value = mk_value_member(&storage->all, name);
    return &storage->value;
}

const char *mk_gltf_name(const MkValue *owner) {
    return json_string_value(json_object_get(owner->json, "name"));
}

bool mk_gltf_require(const MkValue *value) {
    return value->json ||
           mk_gltf_fail(value, "this is missing, and glTF requires it" MK_GLTF_EXPORT_AGAIN);
}

bool mk_gltf_check_list(const MkValue *value) {
    return !value->json || json_is_array(value->json) || mk_value_reject(value, "a list");
}

bool mk_gltf_check_object(const MkValue *value) {
    return !value->json || json_is_object(value->json) || mk_value_reject(value, "an object");
}

static bool read_size(const MkValue *value, size_t *size) {
    if (!value->json)
        return true;
    /* Anything larger is beyond every limit, and products of smaller numbers cannot overflow. */
    const double largest = 1e12;
    const double number = json_number_value(value->json);
    if (!json_is_number(value->json) || number < 0 || number > largest || number != floor(number))
        return mk_value_reject(value, "a whole number from 0, that the file can hold");
    *size = (size_t)number;
    return true;
}

bool mk_gltf_size(const MkValue *owner, const char *key, size_t *size) {
    const MkValue value = mk_value_member(owner, key);
    return read_size(&value, size);
}

bool mk_gltf_number(const MkValue *owner, const char *key, float *number) {
    const MkValue value = mk_value_member(owner, key);
    double read = *number;
    const bool ok = mk_value_number(&value, &read);
    *number = (float)read;
    return ok;
}

bool mk_gltf_numbers(const MkValue *owner, const char *key, float *numbers, size_t count) {
    const MkValue value = mk_value_member(owner, key);
    return mk_value_floats(&value, numbers, count);
}

bool mk_gltf_flag(const MkValue *owner, const char *key, bool *flag) {
    const MkValue value = mk_value_member(owner, key);
    return mk_value_flag(&value, flag);
}

bool mk_gltf_code(const MkValue *owner, const char *key, const int *codes, int *position) {
    const MkValue value = mk_value_member(owner, key);
    if (!value.json)
        return true;
    for (int i = 0; codes[i]; i++) {
        if (json_number_value(value.json) == codes[i]) {
            *position = i;
            return true;
        }
    }
    MkPhrase allowed = mk_phrase("one of %d", codes[0]);
    for (int i = 1; codes[i]; i++)
        allowed = mk_phrase("%s, %d", allowed.text, codes[i]);
    return mk_value_reject(&value, allowed.text);
}

bool mk_gltf_follow_in(const MkValue *list, const MkValue *index, MkValue *item) {
    size_t position = SIZE_MAX;
    const bool is_valid = read_size(index, &position);
    *item = mk_value_item(list, position);
    if (is_valid && index->json && !item->json)
        return mk_gltf_fail(
            index,
            "the index %zu is out of range, because \"%s\" has %zu item%s" MK_GLTF_EXPORT_AGAIN,
            position, list->key, json_array_size(list->json),
            mk_plural(json_array_size(list->json)));
    return is_valid && mk_gltf_check_object(item);
}

bool mk_gltf_follow(const MkGltf *gltf, const MkValue *owner, const char *key, MkGltfList list,
                    MkValue *item) {
    const MkValue index = mk_value_member(owner, key);
    return mk_gltf_follow_in(&gltf->lists[list], &index, item);
}
