#include "import/gltf/meshopt.h"

#include "import/assets/decoder.h"
#include "import/gltf/container.h"

typedef enum Mode { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } Mode;
typedef enum Filter { FILTER_NONE, FILTER_OCT, FILTER_QUAT, FILTER_EXP, FILTER_COLOR } Filter;

/* These are the types of the functions in meshoptimizer.h. A decoding returns 0 if it succeeds. */
typedef int Decode(void *to, size_t count, size_t stride, const unsigned char *from, size_t size);
typedef void Unfilter(void *elements, size_t count, size_t stride);

/* The first byte of attributes in version 1 of the format, which only the KHR extension allows. */
enum { ATTRIBUTES_VERSION_1 = 0xA1 };

typedef struct Layout {
    int mode, filter;
    size_t count, stride;
} Layout;

const MkValue *mk_gltf_meshopt_extension(const MkValue *view, MkGltfExtension *storage) {
    const MkValue *extension = mk_gltf_extension(view, "EXT_meshopt_compression", storage);
    return extension->json ? extension
                           : mk_gltf_extension(view, "KHR_meshopt_compression", storage);
}

/* The library asserts these rules instead of checking them. */
static bool is_allowed(Layout layout) {
    const size_t stride = layout.stride;
    if (layout.mode != MODE_ATTRIBUTES)
        return layout.filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (layout.mode == MODE_INDICES || layout.count % 3 == 0);
    if (layout.filter == FILTER_NONE || layout.filter == FILTER_EXP)
        return stride >= 4 && stride <= 256 && stride % 4 == 0;
    return stride == 8 || (stride == 4 && layout.filter != FILTER_QUAT);
}

static bool read_layout(const MkValue *extension, Layout *layout) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      NULL};
    const MkValue mode = mk_value_member(extension, "mode");
    const MkValue filter = mk_value_member(extension, "filter");
    const MkValue count = mk_value_member(extension, "count");
    const MkValue stride = mk_value_member(extension, "byteStride");
    return mk_gltf_require(&mode) && mk_gltf_require(&count) && mk_gltf_require(&stride) &&
           mk_value_choice(&mode, modes, &layout->mode) &&
           mk_value_choice(&filter, filters, &layout->filter) &&
           mk_gltf_size(extension, count.key, &layout->count) &&
           mk_gltf_size(extension, stride.key, &layout->stride) &&
           (is_allowed(*layout) ||
            mk_gltf_fail(extension,
                         "the mode %s with the filter %s cannot have %zu elements of %zu "
                         "bytes" MK_GLTF_EXPORT_AGAIN,
                         modes[layout->mode], filters[layout->filter], layout->count,
                         layout->stride));
}

/* At best, a byte of the stream holds an index, a triangle, or the two-bit codes of four runs of
 * attribute bytes. A run has 16 bytes in version 0, and 256 in version 1. */
static bool check_claim(MkGltf *gltf, const MkValue *extension, Layout layout, MkBytes stream,
                        bool is_version_1) {
    const size_t most[] = {[MODE_ATTRIBUTES] =
                               stream.size * (is_version_1 ? 1024 : 64) / layout.stride,
                           [MODE_TRIANGLES] = stream.size * 3,
                           [MODE_INDICES] = stream.size};
    const MkValue count = mk_value_member(extension, "count");
    if (layout.count > most[layout.mode])
        return mk_gltf_fail(
            &count, "%zu elements are more than %zu compressed bytes can hold" MK_GLTF_EXPORT_AGAIN,
            layout.count, stream.size);
    gltf->byte_count += layout.count * layout.stride;
    return gltf->byte_count <= MK_MAX_MODEL_BYTES ||
           mk_value_fail(&count, "model-too-large",
                         "once this is decompressed the model has more than %zu MiB" MK_CURE
                         "split it, or simplify its meshes",
                         MK_MAX_MODEL_BYTES / MK_MIB);
}

bool mk_gltf_decompress_meshopt(MkGltf *gltf, const MkValue *extension, MkBytes stream,
                                MkBytes *result) {
    static const char *const decoders[] = {
        "meshopt_decodeVertexBuffer", "meshopt_decodeIndexBuffer", "meshopt_decodeIndexSequence"};
    static const char *const unfilters[] = {NULL, "meshopt_decodeFilterOct",
                                            "meshopt_decodeFilterQuat", "meshopt_decodeFilterExp",
                                            "meshopt_decodeFilterColor"};
    const bool is_optional = !mk_gltf_requires(gltf, extension->key);
    MkPhrase key;
    if (!mk_decoder_load(MK_DECODER_MESHOPT)->library)
        return is_optional || mk_decoder_require(MK_DECODER_MESHOPT, extension->key,
                                                 mk_value_where(extension, &key), gltf->diag);
    Layout layout = {0};
    const bool is_version_1 = stream.size > 0 && (uint8_t)stream.data[0] == ATTRIBUTES_VERSION_1;
    if (!read_layout(extension, &layout) ||
        !check_claim(gltf, extension, layout, stream, is_version_1))
        return false;
    Decode *decode = (Decode *)mk_decoder_function(MK_DECODER_MESHOPT, decoders[layout.mode]);
    Unfilter *unfilter = layout.filter ? (Unfilter *)mk_decoder_function(MK_DECODER_MESHOPT,
                                                                         unfilters[layout.filter])
                                       : NULL;
    /* This function came with version 1 of the format. */
    const bool knows_version_1 =
        mk_decoder_function(MK_DECODER_MESHOPT, "meshopt_decodeVertexVersion");
    if (!decode || (layout.filter && !unfilter) || (is_version_1 && !knows_version_1))
        return is_optional ||
               mk_value_fail(extension, "unknown-extension",
                             "the installed meshoptimizer is too old for this form of %s" MK_CURE
                             "export the file with EXT_meshopt_compression, or uncompressed",
                             extension->key);
    char *elements = mk_arena_alloc(&gltf->scratch, layout.count, layout.stride, gltf->diag);
    if (!elements)
        return false;
    if (decode(elements, layout.count, layout.stride, (const uint8_t *)stream.data, stream.size))
        return mk_gltf_fail(extension, "the compressed data is damaged" MK_GLTF_EXPORT_AGAIN);
    if (unfilter)
        unfilter(elements, layout.count, layout.stride);
    *result = (MkBytes){elements, layout.count * layout.stride};
    return true;
}
