#include "import/gltf/buffers.h"

#include "import/gltf/meshopt.h"
#include "import/gltf/uri.h"

enum { MAX_STRIDE = 252 };

static bool read_uri(MkGltf *gltf, const MkValue *uri, MkBytes *bytes) {
    if (!mk_value_text(uri, &(const char *){NULL}))
        return false;
    if (!mk_array_push(&gltf->owned_buffers, (MkBuffer){0}))
        return mk_fail_memory(gltf->diag);
    MkBuffer *data = mk_array_last(&gltf->owned_buffers);
    bool ok = false;
    if (mk_gltf_uri_has_data(uri)) {
        ok = mk_gltf_decode_uri(uri, data);
    } else {
        MkPath path;
        const MkSearchResult result = mk_gltf_find_file(gltf, uri, &path);
        if (result == MK_FILE_MISSING)
            return mk_value_fail(uri, "missing-buffer",
                                 "the buffer '%.200s' is missing" MK_CURE
                                 "put it beside the model, or name its folder with --mesh-path",
                                 path.text);
        ok = result == MK_FILE_FOUND &&
             mk_source_read(path.text, MK_SOURCE_MODEL, data, gltf->diag) &&
             mk_asset_cache_list_file(gltf->source->finder->cache, path.text, gltf->diag);
        gltf->byte_count += data->size;
    }
    *bytes = (MkBytes){mk_buffer_text(data), data->size};
    return ok && (gltf->byte_count <= MK_MAX_MODEL_BYTES ||
                  mk_value_fail(uri, "model-too-large",
                                "with this buffer the model has more than %zu MiB" MK_CURE
                                "split it, or simplify its meshes",
                                MK_MAX_MODEL_BYTES / MK_MIB));
}

static bool read_buffer(MkGltf *gltf, const MkValue *buffer, MkBytes *bytes) {
    const MkValue uri = mk_value_member(buffer, "uri");
    const MkValue length = mk_value_member(buffer, "byteLength");
    size_t size = 0;
    if (!mk_gltf_require(&length) || !mk_gltf_size(buffer, length.key, &size))
        return false;
    if (!uri.json && (buffer->index > 0 || !gltf->binary_chunk.data))
        return mk_value_fail(
            buffer, "missing-buffer",
            "this buffer has no \"uri\", and no binary chunk holds it" MK_GLTF_EXPORT_AGAIN);
    *bytes = gltf->binary_chunk;
    if (uri.json && !read_uri(gltf, &uri, bytes))
        return false;
    if (bytes->size < size)
        return mk_gltf_fail(
            &length,
            "the buffer is cut short: it should have %zu bytes, and has %zu" MK_GLTF_EXPORT_AGAIN,
            size, bytes->size);
    bytes->size = size;
    return true;
}

static const MkBytes *load_buffer(MkGltf *gltf, const MkValue *buffer) {
    void **loaded = &gltf->loaded[MK_GLTF_BUFFERS][buffer->index];
    if (*loaded)
        return *loaded;
    *loaded = mk_arena_alloc(&gltf->scratch, 1, sizeof(MkBytes), gltf->diag);
    return *loaded && read_buffer(gltf, buffer, *loaded) ? *loaded : NULL;
}

/* Finds the bytes that the owner's "buffer", "byteOffset" and "byteLength" describe. */
static bool read_slice(MkGltf *gltf, const MkValue *owner, MkBytes *slice) {
    const MkValue index = mk_value_member(owner, "buffer");
    const MkValue length = mk_value_member(owner, "byteLength");
    MkValue buffer;
    size_t offset = 0;
    if (!mk_gltf_require(&index) || !mk_gltf_require(&length) ||
        !mk_gltf_follow(gltf, owner, index.key, MK_GLTF_BUFFERS, &buffer) ||
        !mk_gltf_size(owner, "byteOffset", &offset) ||
        !mk_gltf_size(owner, length.key, &slice->size))
        return false;
    const MkBytes *whole = load_buffer(gltf, &buffer);
    if (!whole)
        return false;
    if (offset + slice->size > whole->size)
        return mk_gltf_fail(
            owner, "this ends at byte %zu, and buffers[%zu] has only %zu" MK_GLTF_EXPORT_AGAIN,
            offset + slice->size, buffer.index, whole->size);
    slice->data = whole->data + offset;
    return true;
}

/* A compressed view's own buffer is a fallback, which need not exist unless it is used. */
static bool read_view(MkGltf *gltf, const MkValue *value, MkGltfView *view) {
    MkGltfExtension storage;
    const MkValue *compression = mk_gltf_meshopt_extension(value, &storage);
    const MkValue stride = mk_value_member(value, "byteStride");
    MkBytes stream = {0};
    if (compression->json && !(read_slice(gltf, compression, &stream) &&
                               mk_gltf_decompress_meshopt(gltf, compression, stream, &view->bytes)))
        return false;
    return (view->bytes.data || read_slice(gltf, value, &view->bytes)) &&
           mk_gltf_size(value, stride.key, &view->stride) &&
           (view->stride <= MAX_STRIDE || mk_value_reject(&stride, "a stride from 4 to 252"));
}

bool mk_gltf_read_buffers(MkGltf *gltf) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_BUFFER_VIEWS);
    MkGltfView *views = mk_arena_alloc(&gltf->scratch, count, sizeof *views, gltf->diag);
    bool ok = views != NULL;
    bool has_fallback = false;
    for (size_t i = 0; ok && i < count; i++) {
        const MkValue view = mk_value_item(&gltf->lists[MK_GLTF_BUFFER_VIEWS], i);
        gltf->loaded[MK_GLTF_BUFFER_VIEWS][i] = &views[i];
        has_fallback |= mk_gltf_meshopt_extension(&view, &(MkGltfExtension){0})->json != NULL;
        ok = read_view(gltf, &view, &views[i]);
    }
    for (size_t i = 0; ok && !has_fallback && i < mk_gltf_count(gltf, MK_GLTF_BUFFERS); i++) {
        const MkValue buffer = mk_value_item(&gltf->lists[MK_GLTF_BUFFERS], i);
        ok = load_buffer(gltf, &buffer) != NULL;
    }
    return ok;
}

bool mk_gltf_find_view(const MkGltf *gltf, const MkValue *owner, const MkGltfView **view) {
    MkValue item;
    const bool ok = mk_gltf_follow(gltf, owner, "bufferView", MK_GLTF_BUFFER_VIEWS, &item);
    *view = ok && item.json ? gltf->loaded[MK_GLTF_BUFFER_VIEWS][item.index] : NULL;
    return ok;
}
