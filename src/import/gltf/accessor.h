/* Reads accessors, which are typed arrays in a glTF file's buffers. */
#pragma once

#include "import/gltf/document.h"

typedef enum MkComponentType {
    MK_COMPONENT_I8,
    MK_COMPONENT_U8,
    MK_COMPONENT_I16,
    MK_COMPONENT_U16,
    MK_COMPONENT_U32,
    MK_COMPONENT_FLOAT,
} MkComponentType;

size_t mk_component_size(MkComponentType type);

/* Elements of one type, which are known to lie within their buffer. */
typedef struct MkElements {
    const char *data; /* NULL if they are all zero */
    size_t count, stride;
    MkComponentType type;
} MkElements;

typedef struct MkAccessor {
    MkValue value;
    size_t width; /* the components in one element */
    bool is_normalized;
    MkElements elements;
    /* These replace some of the elements, if the accessor is sparse. */
    MkElements sparse_indices, sparse_values;

    /* These are the results of decoding it, which are kept for whatever else uses it. */
    const float *floats, *lasting_floats;
    uint32_t *integers;
    uint32_t greatest_integer;
    bool has_wild_number, has_non_index;
} MkAccessor;

/* Checks every accessor's count against its view and against the limits, before any is decoded. */
bool mk_gltf_read_accessors(MkGltf *gltf);

/* Finds the accessor that an index refers to, or gives NULL if the index is absent. Its width must
 * be from `least_width` to `most_width`. */
bool mk_gltf_find_accessor(const MkGltf *gltf, const MkValue *index, size_t least_width,
                           size_t most_width, MkAccessor **accessor);

/* Flags for decoding floats. */
typedef enum MkFloatUse {
    /* A number that is not finite, or is beyond MK_MAX_MAGNITUDE, is an error. Otherwise it becomes
     * zero, because real files have such numbers in attributes that hardly show. */
    MK_FLOATS_EXACT = 1 << 0,
    MK_FLOATS_LASTING = 1 << 1, /* they last as long as the model, and not just the reading */
} MkFloatUse;

/* These return all the components, or NULL after reporting an error. */
const float *mk_accessor_floats(MkGltf *gltf, MkAccessor *accessor, unsigned use);
const uint32_t *mk_accessor_integers(MkGltf *gltf, MkAccessor *accessor);
