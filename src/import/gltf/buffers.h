/* Reads a glTF file's buffers, and the views that divide them up. */
#pragma once

#include "import/gltf/document.h"

typedef struct MkGltfView {
    MkBytes bytes;
    size_t stride; /* 0 if its elements are tightly packed */
} MkGltfView;

/* Loads every buffer, and checks that every view lies within its own. */
bool mk_gltf_read_buffers(MkGltf *gltf);

/* Finds the view that the owner's "bufferView" refers to. It is NULL if there is no such member. */
bool mk_gltf_find_view(const MkGltf *gltf, const MkValue *owner, const MkGltfView **view);
