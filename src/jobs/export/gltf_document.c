#include "jobs/export/gltf_document.h"

#include "base/base64.h"
#include "base/limits.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are little-endian");

void mk_gltf_document_free(MkGltfDocument *document) {
    for (MkGltfArray array = 0; array < MK_GLTF_OUT_ARRAY_COUNT; array++)
        mk_buffer_free(&document->arrays[array].text);
    mk_buffer_free(&document->binary);
    mk_array_free(&document->roots);
    mk_hash_index_free(&document->known);
    json_decref(document->extensions);
    json_decref(document->geometries);
}

bool mk_gltf_recall(const MkGltfDocument *document, uint64_t hash, uint32_t *index) {
    size_t position = 0;
    if (!mk_hash_index_find(&document->known, hash, &position))
        return false;
    *index = (uint32_t)position;
    return true;
}

uint32_t mk_gltf_remember(MkGltfDocument *document, uint64_t hash, uint32_t index) {
    mk_hash_index_add(&document->known, hash, index);
    return index;
}

/* Returns where the item's text starts. */
static size_t append(MkGltfItems *items, json_t *item) {
    mk_buffer_puts(&items->text, items->count++ > 0 ? ",\n" : "\n");
    const size_t start = items->text.size;
    mk_json_write_value(item, &items->text);
    return start;
}

uint32_t mk_gltf_add(MkGltfDocument *document, MkGltfArray array, json_t *item) {
    append(&document->arrays[array], item);
    return document->arrays[array].count - 1;
}

uint32_t mk_gltf_share(MkGltfDocument *document, MkGltfArray array, json_t *item) {
    MkGltfItems *items = &document->arrays[array];
    const size_t size_before = items->text.size;
    const size_t start = append(items, item);
    const uint64_t hash = mk_hash_bytes(
        mk_hash_mix(array + 1), mk_buffer_text(&items->text) + start, items->text.size - start);
    uint32_t index = 0;
    if (!mk_gltf_recall(document, hash, &index))
        return mk_gltf_remember(document, hash, items->count - 1);
    mk_buffer_truncate(&items->text, size_before);
    items->count--;
    return index;
}

json_t *mk_gltf_extend(MkGltfDocument *document, json_t *object, const char *name, json_t *value) {
    document->extensions =
        mk_json_set(document->extensions ? document->extensions : json_object(), name, json_true());
    document->failed |= !document->extensions;
    json_t *own = json_incref(json_object_get(object, "extensions"));
    return mk_json_set(object, "extensions", mk_json_set(own ? own : json_object(), name, value));
}

static void pad(MkBuffer *buffer, char filler) {
    while (buffer->size % 4 != 0 && mk_buffer_add(buffer, &filler, 1))
        continue;
}

/* `use` tells apart views that have the same bytes and may not be shared. */
static uint32_t add_view(MkGltfDocument *document, MkBytes bytes, MkGltfTarget target,
                         uint64_t use) {
    const uint64_t hash = mk_hash_bytes(mk_hash_mix(use << 16 | target), bytes.data, bytes.size);
    uint32_t index = 0;
    if (mk_gltf_recall(document, hash, &index))
        return index;
    json_t *view =
        json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)document->binary.size,
                  "byteLength", (json_int_t)bytes.size);
    if (target != MK_GLTF_NO_TARGET)
        view = mk_json_set(view, "target", json_integer(target));
    /* One view past the limit is enough for the file to be refused. */
    if (document->binary.size <= MK_MAX_EXPORTED_BYTES)
        mk_buffer_add(&document->binary, bytes.data, bytes.size);
    pad(&document->binary, 0);
    return mk_gltf_remember(document, hash, mk_gltf_add(document, MK_GLTF_OUT_VIEWS, view));
}

uint32_t mk_gltf_add_view(MkGltfDocument *document, MkBytes bytes, MkGltfTarget target) {
    return add_view(document, bytes, target, 1);
}

static uint32_t add_elements(MkGltfDocument *document, MkGltfElements elements, bool is_sparse) {
    const size_t size = elements.count * elements.width * (elements.type == MK_GLTF_UINT16 ? 2 : 4);
    const uint64_t use =
        (uint64_t)elements.type << 8 | elements.width << 2 | elements.has_bounds << 1 | is_sparse;
    return add_view(document, (MkBytes){elements.numbers, size}, elements.target, use);
}

/* `count` includes any elements that are zero and are not stored. */
static json_t *describe(MkGltfElements elements, size_t count) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    json_t *accessor = json_pack("{sisIss}", "componentType", elements.type, "count",
                                 (json_int_t)count, "type", types[elements.width]);
    if (!elements.has_bounds)
        return accessor;
    const float *numbers = elements.numbers;
    vec4s least = glms_vec4_broadcast(count > elements.count ? 0 : INFINITY);
    vec4s most = glms_vec4_broadcast(count > elements.count ? 0 : -INFINITY);
    for (size_t i = 0; i < elements.count; i++)
        for (size_t j = 0; j < elements.width; j++) {
            least.raw[j] = glm_min(least.raw[j], numbers[i * elements.width + j]);
            most.raw[j] = glm_max(most.raw[j], numbers[i * elements.width + j]);
        }
    return mk_json_set(mk_json_set(accessor, "min", mk_json_floats(least.raw, elements.width)),
                       "max", mk_json_floats(most.raw, elements.width));
}

uint32_t mk_gltf_add_accessor(MkGltfDocument *document, MkGltfElements elements) {
    const uint32_t view = add_elements(document, elements, false);
    return mk_gltf_share(
        document, MK_GLTF_OUT_ACCESSORS,
        mk_json_set(describe(elements, elements.count), "bufferView", json_integer(view)));
}

uint32_t mk_gltf_add_sparse(MkGltfDocument *document, size_t count, const uint32_t *indices,
                            MkGltfElements elements) {
    const MkGltfElements places = {indices, elements.count, 1, .type = MK_GLTF_UINT32};
    const uint32_t index_view = add_elements(document, places, true);
    json_t *sparse = json_pack("{sIs{sisi}s{si}}", "count", (json_int_t)elements.count, "indices",
                               "bufferView", index_view, "componentType", places.type, "values",
                               "bufferView", add_elements(document, elements, true));
    return mk_gltf_share(document, MK_GLTF_OUT_ACCESSORS,
                         mk_json_set(describe(elements, count), "sparse", sparse));
}

static void add_array(const MkGltfItems *items, const char *name, MkBuffer *out) {
    mk_buffer_printf(out, "\"%s\": [", name);
    mk_buffer_add(out, items->text.data, items->text.size);
    mk_buffer_puts(out, "]");
    out->failed |= items->text.failed;
}

static json_t *describe_scene(const MkGltfDocument *document) {
    json_t *roots = json_array();
    for (size_t i = 0; i < document->roots.count; i++)
        roots = mk_json_append(roots, json_integer(document->roots.items[i]));
    if (document->roots.count > 0)
        return json_pack("{so}", "nodes", roots);
    json_decref(roots);
    return json_object();
}

/* glTF allows no list to be empty, so those are left out. */
static void add_json(const MkGltfDocument *document, bool has_data_uri, MkBuffer *out) {
    static const char *const names[MK_GLTF_OUT_LIGHTS] = {
        "nodes",    "meshes",   "skins",  "animations", "cameras",    "materials",
        "textures", "samplers", "images", "accessors",  "bufferViews"};
    mk_buffer_puts(out, "{\"asset\": {\"version\": \"2.0\", \"generator\": \"Manikin " MK_VERSION
                        "\"},\n\"scene\": 0,\n\"scenes\": [");
    mk_json_write_value(describe_scene(document), out);
    mk_buffer_puts(out, "]");
    const char *separator = ",\n\"extensionsUsed\": [";
    for (void *at = json_object_iter(document->extensions); at;
         at = json_object_iter_next(document->extensions, at), separator = ", ")
        mk_buffer_printf(out, "%s\"%s\"", separator, json_object_iter_key(at));
    mk_buffer_puts(out, document->extensions ? "]" : "");
    if (document->arrays[MK_GLTF_OUT_LIGHTS].count > 0) {
        mk_buffer_puts(out, ",\n\"extensions\": {\"KHR_lights_punctual\": {");
        add_array(&document->arrays[MK_GLTF_OUT_LIGHTS], "lights", out);
        mk_buffer_puts(out, "}}");
    }
    for (size_t i = 0; i < MK_COUNT(names); i++)
        if (document->arrays[i].count > 0) {
            mk_buffer_puts(out, ",\n");
            add_array(&document->arrays[i], names[i], out);
        }
    if (document->binary.size > 0) {
        mk_buffer_printf(out, ",\n\"buffers\": [{\"byteLength\": %zu", document->binary.size);
        if (has_data_uri) {
            mk_buffer_puts(out, ", \"uri\": \"data:application/octet-stream;base64,");
            mk_base64_encode(mk_buffer_bytes(&document->binary), out);
        }
        mk_buffer_puts(out, has_data_uri ? "\"}]" : "}]");
    }
    mk_buffer_puts(out, "}\n");
}

static void add_chunks(const MkGltfDocument *document, MkBuffer *out) {
    struct {
        char magic[4];
        uint32_t version, size, json_size;
        char json_type[4];
    } header = {{'g', 'l', 'T', 'F'}, .version = 2, .json_type = {'J', 'S', 'O', 'N'}};
    mk_buffer_add(out, &header, sizeof header);
    add_json(document, false, out);
    pad(out, ' ');
    header.json_size = (uint32_t)(out->size - sizeof header);
    if (document->binary.size > 0) {
        mk_buffer_add(out, &(uint32_t){(uint32_t)document->binary.size}, sizeof(uint32_t));
        mk_buffer_add(out, "BIN", sizeof "BIN");
        mk_buffer_add(out, document->binary.data, document->binary.size);
    }
    header.size = (uint32_t)out->size;
    if (!out->failed)
        memcpy(out->data, &header, sizeof header);
}

bool mk_gltf_assemble(const MkGltfDocument *document, bool is_binary, const char *path,
                      MkBuffer *out) {
    size_t size = document->binary.size;
    for (MkGltfArray array = 0; array < MK_GLTF_OUT_ARRAY_COUNT; array++)
        size += document->arrays[array].text.size;
    if (size > MK_MAX_EXPORTED_BYTES)
        return mk_fail(document->diag, "export-too-large", MK_IN_FILE(path),
                       "this would hold more than %zu MiB" MK_CURE
                       "export fewer clips, or a smaller part of the scene",
                       MK_MAX_EXPORTED_BYTES / MK_MIB);
    if (is_binary)
        add_chunks(document, out);
    else
        add_json(document, true, out);
    out->failed |= document->failed || document->binary.failed || document->roots.failed ||
                   document->known.failed;
    return mk_buffer_check(out, document->diag);
}
