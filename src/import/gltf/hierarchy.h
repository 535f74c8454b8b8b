/* Checks that a glTF file's nodes form trees, and chooses those that its scene needs. */
#pragma once

#include "import/gltf/document.h"

typedef struct MkGltfLink {
    uint32_t parent; /* MK_NONE at the top */
    bool is_shown;   /* it is in the scene */
    bool is_needed;  /* it is shown, or is a joint of a skin that is, or lies above such a node */
    bool is_in_skin;
} MkGltfLink;

/* Both arrays have an element for each of the file's nodes, and last until the reading ends. */
typedef struct MkGltfHierarchy {
    MkGltfLink *links;
    uint32_t *order; /* the nodes' indices, depth first */
} MkGltfHierarchy;

bool mk_gltf_read_hierarchy(MkGltf *gltf, MkGltfHierarchy *hierarchy);
