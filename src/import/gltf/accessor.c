#include "import/gltf/accessor.h"

#include "import/gltf/buffers.h"

#include <stdalign.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are copied as they are");

static const int component_codes[] = {5120, 5121, 5122, 5123, 5125, 5126, 0};
static const size_t component_sizes[] = {1, 1, 2, 2, 4, 4};

/* An accessor without a view takes no room in the file. Sparse data and compression justify far
 * more numbers than there are bytes, but not more than this. */
enum { UNSTORED_NUMBERS_PER_BYTE = 64, UNSTORED_NUMBERS_IN_ANY_FILE = 1 << 22 };

size_t mk_component_size(MkComponentType type) {
    return component_sizes[type];
}

static bool read_component_type(const MkValue *owner, MkComponentType *type) {
    const MkValue value = mk_value_member(owner, "componentType");
    int position = 0;
    const bool ok =
        mk_gltf_require(&value) && mk_gltf_code(owner, value.key, component_codes, &position);
    *type = (MkComponentType)position;
    return ok;
}

/* Finds the elements' place from the owner's "bufferView" and "byteOffset". `count` is the member
 * that is blamed if they do not fit. */
static bool locate(const MkGltf *gltf, const MkValue *owner, const MkValue *count, size_t width,
                   MkElements *elements) {
    const MkGltfView *view = NULL;
    size_t offset = 0;
    if (!mk_gltf_find_view(gltf, owner, &view) || !mk_gltf_size(owner, "byteOffset", &offset))
        return false;
    const size_t size = width * component_sizes[elements->type];
    elements->stride = view && view->stride > 0 ? view->stride : size;
    if (!view || elements->count == 0)
        return true;
    if (elements->stride < size)
        return mk_gltf_fail(
            owner,
            "each element has %zu bytes, and its view's stride is only %zu" MK_GLTF_EXPORT_AGAIN,
            size, elements->stride);
    const size_t end = offset + (elements->count - 1) * elements->stride + size;
    if (end > view->bytes.size)
        return mk_gltf_fail(count,
                            "%zu elements from byte %zu on need %zu bytes, and their buffer view "
                            "has only %zu" MK_GLTF_EXPORT_AGAIN,
                            elements->count, offset, end, view->bytes.size);
    elements->data = view->bytes.data + offset;
    return true;
}

static bool read_sparse(const MkGltf *gltf, MkAccessor *accessor) {
    const MkValue sparse = mk_value_member(&accessor->value, "sparse");
    const MkValue count = mk_value_member(&sparse, "count");
    const MkValue indices = mk_value_member(&sparse, "indices");
    const MkValue values = mk_value_member(&sparse, "values");
    const MkValue views[] = {mk_value_member(&indices, "bufferView"),
                             mk_value_member(&values, "bufferView")};
    if (!sparse.json)
        return true;
    if (!mk_gltf_require(&count) || !mk_gltf_require(&views[0]) || !mk_gltf_require(&views[1]) ||
        !mk_gltf_size(&sparse, count.key, &accessor->sparse_indices.count) ||
        !read_component_type(&indices, &accessor->sparse_indices.type))
        return false;
    if (accessor->sparse_indices.count > accessor->elements.count)
        return mk_value_reject(
            &count, mk_phrase("at most the accessor's count, %zu", accessor->elements.count).text);
    accessor->sparse_values =
        (MkElements){.count = accessor->sparse_indices.count, .type = accessor->elements.type};
    return locate(gltf, &indices, &count, 1, &accessor->sparse_indices) &&
           locate(gltf, &values, &count, accessor->width, &accessor->sparse_values);
}

/* The columns of a small matrix may be padded, but glTF has no use for such matrices. They are
 * given widths that nothing accepts. */
static bool read_width(const MkValue *accessor, size_t *width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT4",   "MAT2", "MAT3", NULL};
    static const size_t widths[] = {1, 2, 3, 4, 16, 0, 0};
    const MkValue type = mk_value_member(accessor, "type");
    int position = 0;
    const bool ok = mk_gltf_require(&type) && mk_value_choice(&type, types, &position);
    *width = widths[position];
    return ok;
}

static bool read_accessor(const MkGltf *gltf, MkAccessor *accessor, size_t *total) {
    const MkValue *value = &accessor->value;
    const MkValue count = mk_value_member(value, "count");
    MkElements *elements = &accessor->elements;
    if (!mk_gltf_require(&count) || !mk_gltf_size(value, count.key, &elements->count) ||
        !read_width(value, &accessor->width) || !read_component_type(value, &elements->type) ||
        !mk_gltf_flag(value, "normalized", &accessor->is_normalized) ||
        !locate(gltf, value, &count, accessor->width, elements) || !read_sparse(gltf, accessor))
        return false;
    const size_t numbers = elements->count * accessor->width;
    if (!elements->data &&
        numbers > UNSTORED_NUMBERS_IN_ANY_FILE + UNSTORED_NUMBERS_PER_BYTE * gltf->byte_count)
        return mk_gltf_fail(
            &count, "%zu elements are more than a model of %zu bytes can hold" MK_GLTF_EXPORT_AGAIN,
            elements->count, gltf->byte_count);
    *total += numbers;
    return *total <= MK_MAX_MODEL_NUMBERS ||
           mk_value_fail(&count, "model-too-large",
                         "with this accessor the model has more than %d numbers" MK_CURE
                         "split it, or simplify its meshes",
                         MK_MAX_MODEL_NUMBERS);
}

bool mk_gltf_read_accessors(MkGltf *gltf) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_ACCESSORS);
    MkAccessor *accessors = mk_arena_alloc(&gltf->scratch, count, sizeof *accessors, gltf->diag);
    size_t total = 0;
    bool ok = accessors != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        accessors[i].value = mk_value_item(&gltf->lists[MK_GLTF_ACCESSORS], i);
        gltf->loaded[MK_GLTF_ACCESSORS][i] = &accessors[i];
        ok = read_accessor(gltf, &accessors[i], &total);
    }
    return ok;
}

bool mk_gltf_find_accessor(const MkGltf *gltf, const MkValue *index, size_t least_width,
                           size_t most_width, MkAccessor **accessor) {
    MkValue item;
    *accessor = NULL;
    if (!mk_gltf_follow_in(&gltf->lists[MK_GLTF_ACCESSORS], index, &item))
        return false;
    if (!item.json)
        return true;
    *accessor = gltf->loaded[MK_GLTF_ACCESSORS][item.index];
    return ((*accessor)->width >= least_width && (*accessor)->width <= most_width) ||
           mk_gltf_fail(index,
                        "accessors[%zu] is of type %s, and this needs elements of %zu "
                        "number%s" MK_GLTF_EXPORT_AGAIN,
                        item.index, json_string_value(json_object_get(item.json, "type")),
                        least_width, mk_plural(least_width));
}

/* A double holds every type of component exactly. The bytes need not be aligned. */
static inline double component_at(const char *bytes, MkComponentType type, size_t component) {
#define RETURN_AS(Type)                                                                            \
    {                                                                                              \
        Type number;                                                                               \
        memcpy(&number, bytes + component * sizeof number, sizeof number);                         \
        return number;                                                                             \
    }
    switch (type) {
    case MK_COMPONENT_I8: RETURN_AS(int8_t)
    case MK_COMPONENT_U8: RETURN_AS(uint8_t)
    case MK_COMPONENT_I16: RETURN_AS(int16_t)
    case MK_COMPONENT_U16: RETURN_AS(uint16_t)
    case MK_COMPONENT_U32: RETURN_AS(uint32_t)
    default: RETURN_AS(float)
    }
}

/* Holds one of the two arrays that an accessor can be decoded into. */
typedef struct Output {
    float *floats;
    uint32_t *integers;
} Output;

static inline void decode_element(MkAccessor *accessor, const MkElements *from, size_t element,
                                  Output to, size_t place) {
    static const double greatest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, UINT32_MAX};
    const char *bytes = from->data + element * from->stride;
    const MkComponentType type = from->type;
    const size_t width = accessor->width;
    for (size_t i = 0; to.integers && i < width; i++) {
        const double number = component_at(bytes, type, i);
        const uint32_t integer = number >= 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
        if (integer != number)
            accessor->has_non_index = true;
        to.integers[place * width + i] = integer;
    }
    for (size_t i = 0; to.floats && i < width; i++) {
        double number = component_at(bytes, type, i);
        if (accessor->is_normalized && type != MK_COMPONENT_FLOAT)
            number = number < -greatest[type] ? -1 : number / greatest[type];
        if (!(fabs(number) <= MK_MAX_MAGNITUDE)) {
            accessor->has_wild_number = true;
            number = 0;
        }
        to.floats[place * width + i] = (float)number;
    }
}

static bool decode(MkAccessor *accessor, Output output) {
    const MkElements *elements = &accessor->elements;
    const MkElements *places = &accessor->sparse_indices;
    for (size_t i = 0; elements->data && i < elements->count; i++)
        decode_element(accessor, elements, i, output, i);
    for (size_t i = 0; i < places->count; i++) {
        const double place = component_at(places->data + i * places->stride, places->type, 0);
        if (!(place >= 0 && place < (double)elements->count)) {
            const MkValue sparse = mk_value_member(&accessor->value, "sparse");
            const MkValue indices = mk_value_member(&sparse, "indices");
            return mk_gltf_fail(&indices,
                                "the index %.0f is out of range, because the accessor has %zu "
                                "elements" MK_GLTF_EXPORT_AGAIN,
                                place, elements->count);
        }
        decode_element(accessor, &accessor->sparse_values, i, output, (size_t)place);
    }
    return true;
}

/* Most accessors are plain arrays of floats, which need no decoding. Returns NULL for any other. */
static const float *floats_in_buffer(const MkAccessor *accessor) {
    const MkElements *elements = &accessor->elements;
    if (!elements->data || elements->type != MK_COMPONENT_FLOAT ||
        elements->stride != accessor->width * sizeof(float) ||
        (uintptr_t)elements->data % alignof(float) != 0 || accessor->sparse_indices.count > 0)
        return NULL;
    const float *floats = (const void *)elements->data;
    for (size_t i = 0; i < elements->count * accessor->width; i++)
        if (!(fabsf(floats[i]) <= (float)MK_MAX_MAGNITUDE))
            return NULL;
    return floats;
}

static const float *make_floats(MkGltf *gltf, MkAccessor *accessor, bool lasts) {
    const size_t count = accessor->elements.count * accessor->width;
    const float *stored = floats_in_buffer(accessor);
    if (stored && !lasts)
        return stored;
    float *floats = mk_arena_alloc(lasts ? &gltf->model->arena : &gltf->scratch, count,
                                   sizeof *floats, gltf->diag);
    if (floats && stored)
        return memcpy(floats, stored, count * sizeof *floats);
    return floats && decode(accessor, (Output){.floats = floats}) ? floats : NULL;
}

const float *mk_accessor_floats(MkGltf *gltf, MkAccessor *accessor, unsigned use) {
    const bool lasts = use & MK_FLOATS_LASTING;
    const float **floats = lasts ? &accessor->lasting_floats : &accessor->floats;
    if (!*floats && !(*floats = make_floats(gltf, accessor, lasts)))
        return NULL;
    if ((use & MK_FLOATS_EXACT) && accessor->has_wild_number) {
        mk_value_report(
            &accessor->value, "not-finite",
            "this holds a number that is not finite, or is beyond %g" MK_GLTF_EXPORT_AGAIN,
            MK_MAX_MAGNITUDE);
        return NULL;
    }
    return *floats;
}

/* glTF allows only unsigned types here, but some exporters write a skin's joints as floats. */
const uint32_t *mk_accessor_integers(MkGltf *gltf, MkAccessor *accessor) {
    const size_t count = accessor->elements.count * accessor->width;
    if (accessor->integers)
        return accessor->integers;
    accessor->integers = mk_arena_alloc(&gltf->scratch, count, sizeof(uint32_t), gltf->diag);
    if (!accessor->integers || !decode(accessor, (Output){.integers = accessor->integers}))
        return NULL;
    if (accessor->has_non_index) {
        mk_value_report(&accessor->value, "bad-gltf",
                        "this is used for indices, and holds a number that is negative or not "
                        "whole" MK_GLTF_EXPORT_AGAIN);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (accessor->integers[i] > accessor->greatest_integer)
            accessor->greatest_integer = accessor->integers[i];
    return accessor->integers;
}
