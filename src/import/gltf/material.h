/* Reads a glTF file's materials, with their textures, samplers and images. */
#pragma once

#include "import/gltf/document.h"

typedef struct MkGltfMaterial {
    MkMaterial material; /* points to the finish */
    MkFinish finish;
    /* These are the numbers of the TEXCOORD attributes that serve as a mesh's first and second uv.
     */
    size_t uv_sets[2];
    size_t uv_set_count;
} MkGltfMaterial;

/* Returns a primitive's material, which is glTF's default if it names none; or NULL on failure. */
const MkGltfMaterial *mk_gltf_material(MkGltf *gltf, const MkValue *primitive);
