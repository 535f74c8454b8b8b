/* A glTF file while it is being written. Its lists are kept as text, which takes far less memory
 * than a tree of JSON values. Failures are reported once, when the file is put together. */
#pragma once

#include "base/hash_index.h"
#include "documents/json/json_out.h"
#include "rig/model.h"

typedef enum MkGltfArray {
    MK_GLTF_OUT_NODES,
    MK_GLTF_OUT_MESHES,
    MK_GLTF_OUT_SKINS,
    MK_GLTF_OUT_ANIMATIONS,
    MK_GLTF_OUT_CAMERAS,
    MK_GLTF_OUT_MATERIALS,
    MK_GLTF_OUT_TEXTURES,
    MK_GLTF_OUT_SAMPLERS,
    MK_GLTF_OUT_IMAGES,
    MK_GLTF_OUT_ACCESSORS,
    MK_GLTF_OUT_VIEWS,
    MK_GLTF_OUT_LIGHTS,
    MK_GLTF_OUT_ARRAY_COUNT,
} MkGltfArray;

typedef struct MkGltfItems {
    MkBuffer text;
    uint32_t count;
} MkGltfItems;

/* A document that is zeroed but for `diag` is empty. */
typedef struct MkGltfDocument {
    MkDiag *diag;
    MkGltfItems arrays[MK_GLTF_OUT_ARRAY_COUNT];
    MkBuffer binary;
    MkIndexArray roots;
    json_t *extensions; /* an object whose keys are the names of those in use, or NULL */
    MkHashIndex known;  /* the index of each item that may be shared */
    json_t *geometries; /* a list of each mesh's vertex attributes, or NULL */
    bool failed;        /* memory ran out */
} MkGltfDocument;

void mk_gltf_document_free(MkGltfDocument *document);

/* These take the item, and return its index. The second reuses an equal one. */
uint32_t mk_gltf_add(MkGltfDocument *document, MkGltfArray array, json_t *item);
uint32_t mk_gltf_share(MkGltfDocument *document, MkGltfArray array, json_t *item);

/* These keep an index under a hash of whatever it was made from, to spare making it again. */
bool mk_gltf_recall(const MkGltfDocument *document, uint64_t hash, uint32_t *index);
uint32_t mk_gltf_remember(MkGltfDocument *document, uint64_t hash, uint32_t index);

/* Sets a member of the object's "extensions". It works as mk_json_set does. */
json_t *mk_gltf_extend(MkGltfDocument *document, json_t *object, const char *name, json_t *value);

/* The codes are OpenGL's. */
typedef enum MkGltfTarget {
    MK_GLTF_NO_TARGET = 0,
    MK_GLTF_FOR_VERTICES = 34962,
    MK_GLTF_FOR_INDICES = 34963,
} MkGltfTarget;

typedef enum MkGltfNumber {
    MK_GLTF_UINT16 = 5123,
    MK_GLTF_UINT32 = 5125,
    MK_GLTF_FLOAT32 = 5126,
} MkGltfNumber;

/* Describes `count` elements of `width` numbers each, one after another. */
typedef struct MkGltfElements {
    const void *numbers;
    size_t count, width;
    MkGltfNumber type;
    MkGltfTarget target;
    bool has_bounds; /* they are floats, whose least and greatest values are to be stated */
} MkGltfElements;

/* These return the index of a buffer view and of an accessor. Equal bytes are stored once. */
uint32_t mk_gltf_add_view(MkGltfDocument *document, MkBytes bytes, MkGltfTarget target);
uint32_t mk_gltf_add_accessor(MkGltfDocument *document, MkGltfElements elements);

/* Adds an accessor of `count` elements that are zero, except those at `indices`. */
uint32_t mk_gltf_add_sparse(MkGltfDocument *document, size_t count, const uint32_t *indices,
                            MkGltfElements elements);

/* Appends the whole file: binary glTF, or else JSON that has its buffer in a data URI. */
bool mk_gltf_assemble(const MkGltfDocument *document, bool is_binary, const char *path,
                      MkBuffer *out);
